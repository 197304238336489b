import type { VNode } from 'preact';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { Table } from '../../ui/components.js';
import { formatPercent, formatEnumName } from '../../ui/format.js';
import type { GameProps } from '../descriptor.js';

export const RULES = graphql(`
  query RouletteRules($room: ID!) {
    room(id: $room) {
      name
      roulette {
        minStake
        maxStake
        pace {
          bettingWindowMs
          resultWindowMs
          renewalWindowMs
        }
        selections {
          name
          multiple
          pockets
          returnToPlayer {
            percent
          }
        }
      }
    }
  }
`);

export type Rules = NonNullable<NonNullable<ResultOf<typeof RULES>['room']>['roulette']>;

export interface TableProps extends GameProps {
  readonly roomName: string;
  readonly rules: Rules;
}

export function RouletteRules({ rules }: { rules: Rules }): VNode {
  const kinds = new Map(rules.selections.map((selection) => [selection.name.split(' ')[0] ?? '', selection]));
  return (
    <div class="stack">
      <p>
        Put a chip on a number, on the line between two, or on the corner of four. Streets and six lines go on the edge
        next to the dozens. Returns include your stake, and zero loses every bet that does not cover it.
      </p>
      <Table
        columns={['Bet', '#Numbers', '#Returns', '#Return to player']}
        rows={[...kinds].map(([kind, { pockets, multiple, returnToPlayer }]) => [
          formatEnumName(kind),
          pockets.length,
          `${multiple}×`,
          formatPercent(returnToPlayer.percent),
        ])}
      />
    </div>
  );
}
