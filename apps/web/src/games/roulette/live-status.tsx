import type { VNode } from 'preact';
import { PUBLIC_PLAYER } from '../../api/fragments.js';
import { graphql } from '../../api/graphql.js';
import { useQuery, usePollCounter } from '../../api/hooks.js';
import { PlayerName } from '../../ui/player-name.js';
import type { GameProps } from '../descriptor.js';

const TABLE = graphql(
  `
    query RouletteLive($room: ID!) {
      rouletteTable(room: $room) {
        phase
        playerCount
        players {
          ...PublicFields
        }
      }
    }
  `,
  [PUBLIC_PLAYER],
);

const MAX_VISIBLE_NAMES = 4;

/** Polls, since a table sends no event when someone bets. */
export function LiveStatus({ room, version = '' }: GameProps & { version?: string }): VNode | null {
  const { data } = useQuery(TABLE, { room }, `${usePollCounter(5_000)} ${version}`);
  if (!data) return null;
  const table = data.rouletteTable;
  if (!table) return <p class="live">Your own wheel, no waiting</p>;
  if (table.phase === 'IDLE') return <p class="live">Shared table, open</p>;
  return (
    <>
      <p class="live on">{table.playerCount} playing</p>
      <ul class="players" aria-label="Players">
        {table.players.slice(0, MAX_VISIBLE_NAMES).map((seated) => (
          <li key={seated.id}>
            <PlayerName {...seated} />
          </li>
        ))}
      </ul>
    </>
  );
}
