import { useEffect, useState } from 'preact/hooks';
import { subscribe } from '../api/client.js';
import { setServerTime } from '../api/clock.js';
import { type AsyncData, useQuery } from '../api/hooks.js';
import type { TableDocuments, TableView } from './api.js';

export interface TableSubscription<View> extends AsyncData<View | null> {
  readonly applyResponse: (response: View) => void;
}

/** A table snapshot, updated by its events. The data is null if the table is not visible to the viewer. */
export function useTableSubscription<View extends TableView>(
  documents: TableDocuments<View>,
  id: string,
): TableSubscription<View> {
  const { data, errorMessage, reload } = useQuery(documents.snapshot, { id });
  const [view, setView] = useState<View | null>();
  useEffect(() => {
    const snapshot = data?.table;
    setView(snapshot);
    if (!snapshot) return;
    setServerTime(snapshot.serverTime);
    return subscribe(
      documents.events,
      { id, after: snapshot.cursor },
      {
        // Events are ordered, but a mutation response may already have delivered a later revision.
        onEvent: (event) => setView((current) => (current && current.revision > event.revision ? current : event)),
        onError: () => setTimeout(reload, 1_000),
      },
    );
  }, [data]);
  const applyResponse = (response: View): void =>
    setView((current) => (current && current.revision < response.revision ? response : current));
  return { data: view, errorMessage, reload, applyResponse };
}
