import { type Queryable, sql, type Transaction } from '#platform/database';
import type { RoundSetup } from '#core/games';
import type { Round } from './round.js';
import { type RoundActionEntity } from './round-action.entity.js';
import { DealtSeatEntity } from './dealt-seat.entity.js';

// With its seeds, a table round's dealt seats and actions are enough to replay it.

export type DealtSeat = Omit<DealtSeatEntity, 'roundId' | 'dealIndex'>;

export interface PlayRecord {
  /** In dealing order. Empty in a game with no buy-in. */
  readonly dealt: readonly DealtSeat[];
  readonly actions: readonly RoundActionEntity[];
}

const selectActions = sql<RoundActionEntity, [roundIds: readonly string[]]>(
  'SELECT * FROM round_actions WHERE round_id = ANY($1) ORDER BY round_id, number',
);
const selectDealt = sql<DealtSeatEntity, [roundIds: readonly string[]]>(
  'SELECT * FROM dealt_seats WHERE round_id = ANY($1) ORDER BY round_id, deal_index',
);

export function recordDealtSeats(tx: Transaction, roundId: string, dealt: readonly DealtSeat[]): void {
  dealt.forEach((seat, dealIndex) => tx.insert(DealtSeatEntity, { ...seat, roundId, dealIndex }));
}

export async function readPlayRecords(
  db: Queryable,
  roundIds: readonly string[],
): Promise<(roundId: string) => PlayRecord> {
  if (roundIds.length === 0) return () => ({ dealt: [], actions: [] });
  const actions = Map.groupBy(await db.query(selectActions, roundIds), ({ roundId }) => roundId);
  const dealt = Map.groupBy(await db.query(selectDealt, roundIds), ({ roundId }) => roundId);
  return (roundId) => ({ dealt: dealt.get(roundId) ?? [], actions: actions.get(roundId) ?? [] });
}

export function getRoundSetup({ playerId }: Round, { dealt }: PlayRecord): RoundSetup {
  return { isPrivate: playerId !== null, stacks: dealt.map(({ seat, chips }) => ({ seat, chips })) };
}
