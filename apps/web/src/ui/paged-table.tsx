import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAsyncData } from '../api/hooks.js';
import type { Page } from '../api/pagination.js';
import { LoadingState, Table } from './components.js';

interface Props<Item> {
  readonly read: (after: string | null) => Promise<Page<Item>>;
  /** A change refetches the page. */
  readonly version?: unknown;
  readonly columns: string[];
  readonly row: (item: Item) => ComponentChildren[];
  readonly empty: string;
}

export function PagedTable<Item>({ read, version, columns, row, empty }: Props<Item>): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const after = cursors.at(-1) ?? null;
  const loaded = useAsyncData(async () => ({ ...(await read(after)), after }), [], [after, version]);
  if (!loaded.data || loaded.errorMessage) return <LoadingState {...loaded} />;
  const { items, next } = loaded.data;
  if (items.length === 0) return <p class="empty">{empty}</p>;
  return (
    <>
      <Table columns={columns} rows={items.map(row)} />
      {(after ?? next) && (
        <div class="row pager">
          <button disabled={!after} onClick={() => setCursors(cursors.slice(0, -1))}>
            Newer
          </button>
          <button
            disabled={!next || loaded.data.after !== after}
            onClick={() => next && setCursors([...cursors, next])}
          >
            Older
          </button>
        </div>
      )}
    </>
  );
}
