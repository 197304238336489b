import { useEffect, useState } from 'preact/hooks';
import { subscribe } from '../../api/client.js';
import { setServerTime } from '../../api/clock.js';
import { ROUND, type Round } from '../../api/fragments.js';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { type AsyncData, useQuery } from '../../api/hooks.js';

const TABLE = graphql(
  `
    query RouletteTable($room: ID!) {
      rouletteTable(room: $room) {
        cursor
        phase
        deadline
        nextCommitment
        serverTime
        round {
          ...RoundFields
        }
        recentRounds {
          ...RoundFields
        }
      }
    }
  `,
  [ROUND],
);

const EVENTS = graphql(
  `
    subscription RouletteEvents($room: ID!, $after: String) {
      rouletteEvents(room: $room, after: $after) {
        cursor
        phase
        deadline
        nextCommitment
        round {
          ...RoundFields
        }
      }
    }
  `,
  [ROUND],
);

export type Table = ResultOf<typeof EVENTS>['rouletteEvents'] & { readonly recentRounds: readonly Round[] };

/** A snapshot of the shared table, updated by its events. */
export function useSharedTable(room: string): AsyncData<Table> {
  const { data, errorMessage, reload } = useQuery(TABLE, { room });
  const [table, setTable] = useState<Table>();
  useEffect(() => {
    const snapshot = data?.rouletteTable;
    if (!snapshot) return;
    setServerTime(snapshot.serverTime);
    setTable(snapshot);
    let { recentRounds } = snapshot;
    return subscribe(
      EVENTS,
      { room, after: snapshot.cursor },
      {
        onEvent(event) {
          const { round } = event;
          if (round?.outcome && round.id !== recentRounds[0]?.id) recentRounds = [round, ...recentRounds.slice(0, 11)];
          setTable({ ...event, recentRounds });
        },
        onError: () => setTimeout(reload, 1_000),
      },
    );
  }, [data]);
  return { data: table, errorMessage, reload };
}
