import type { VNode } from 'preact';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { useQuery } from '../../api/hooks.js';
import { Table } from '../../ui/components.js';
import { formatPercent, formatEnumName } from '../../ui/format.js';
import { SlotSymbol } from './symbol.js';

export const RULES = graphql(`
  query SlotsRules($room: ID!) {
    room(id: $room) {
      name
      slots {
        minStake
        maxStake
        pace {
          bettingWindowMs
          resultWindowMs
          renewalWindowMs
        }
        paytable {
          twoPairs
          onePair
          fourFruits
          symbols {
            name
            weight
            threeAlike
            fourAlike
          }
        }
      }
    }
  }
`);

const ODDS = graphql(`
  query SlotsOdds($room: ID!, $stake: Chips) {
    room(id: $room) {
      slots {
        odds(stake: $stake) {
          returnToPlayer {
            percent
          }
          returnsChips {
            percent
          }
          winsMoreThanStake {
            percent
          }
        }
      }
    }
  }
`);

export type Rules = NonNullable<NonNullable<ResultOf<typeof RULES>['room']>['slots']>;

export function SlotsRules({ room, rules: { paytable }, stake }: { room: string; rules: Rules; stake: number }): VNode {
  const odds = useQuery(ODDS, { room, stake }).data?.room?.slots?.odds;
  return (
    <div class="stack paytable">
      <p>
        Each reel stops on its own, and only the middle line counts. Returns include your stake, and are rounded down to
        a whole chip.
      </p>
      <Table
        columns={['Symbol', '#Chance', '#Three', '#Four']}
        rows={paytable.symbols.toReversed().map(({ name, weight, threeAlike, fourAlike }) => [
          <>
            <SlotSymbol name={name} /> {formatEnumName(name)}
          </>,
          `${weight}%`,
          `${threeAlike}×`,
          `${fourAlike}×`,
        ])}
      />
      <p>
        Failing that, two pairs return {paytable.twoPairs}×, one pair {paytable.onePair}×, and four different fruits{' '}
        {paytable.fourFruits}×.
      </p>
      {odds && (
        <p>
          At a stake of {stake}, the return to player is <strong>{formatPercent(odds.returnToPlayer.percent)}</strong>.{' '}
          {formatPercent(odds.returnsChips.percent)} of spins return chips, and{' '}
          {formatPercent(odds.winsMoreThanStake.percent)} return more than the stake.
        </p>
      )}
    </div>
  );
}
