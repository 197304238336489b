import { defineBulkWrite, type Queryable, sql, type Transaction } from '#platform/database';
import type { Bet } from './bet.js';
import { type PlayerStatisticsEntity } from './player-statistics.entity.js';

/** What one transaction adds to a row. */
interface StatisticsIncrement extends Omit<PlayerStatisticsEntity, 'staked' | 'returned'> {
  staked: number;
  returned: number;
}

/** Lifetime sums can exceed 2^53, so they are read as decimal strings. */
export interface LifetimeStatistics extends Omit<StatisticsIncrement, 'staked' | 'returned'> {
  readonly exactStaked: string;
  readonly exactReturned: string;
  readonly exactNet: string;
}

const addStatistics = defineBulkWrite<StatisticsIncrement>(
  {
    playerId: 'uuid',
    game: 'text',
    rounds: 'bigint',
    wins: 'bigint',
    losses: 'bigint',
    pushes: 'bigint',
    staked: 'bigint',
    returned: 'bigint',
    biggestWin: 'bigint',
  },
  (rows, columns) => `
    INSERT INTO player_statistics AS stored (${columns}) SELECT * FROM ${rows}
    ON CONFLICT (player_id, game) DO UPDATE SET rounds = stored.rounds + excluded.rounds,
      wins = stored.wins + excluded.wins, losses = stored.losses + excluded.losses, pushes = stored.pushes + excluded.pushes,
      staked = stored.staked + excluded.staked, returned = stored.returned + excluded.returned,
      biggest_win = greatest(stored.biggest_win, excluded.biggest_win)`,
);

const selectStatistics = sql<LifetimeStatistics, [playerId: string]>(`
  SELECT player_id, game, rounds, wins, losses, pushes, biggest_win,
    staked::text AS exact_staked, returned::text AS exact_returned, (returned - staked)::text AS exact_net
  FROM player_statistics WHERE player_id = $1 ORDER BY game`);

/** The buffered increment for this player and game. */
function getPendingIncrement(tx: Transaction, playerId: string, game: string): StatisticsIncrement {
  const key = playerId + game;
  const increment = tx.getPendingRow(addStatistics, key) ?? {
    playerId,
    game,
    rounds: 0,
    wins: 0,
    losses: 0,
    pushes: 0,
    staked: 0,
    returned: 0,
    biggestWin: 0,
  };
  tx.write(addStatistics, increment, key);
  return increment;
}

export function addBetToStatistics(tx: Transaction, game: string, { playerId, stake, returned }: Bet): void {
  const increment = getPendingIncrement(tx, playerId, game);
  increment.staked += stake;
  increment.returned += returned ?? 0;
}

export function addRoundToStatistics(
  tx: Transaction,
  game: string,
  playerId: string,
  decided: readonly Pick<Bet, 'stake' | 'returned'>[],
): void {
  const net = decided.reduce((sum, { stake, returned }) => sum + (returned ?? 0) - stake, 0);
  const increment = getPendingIncrement(tx, playerId, game);
  increment.rounds++;
  if (net > 0) increment.wins++;
  else if (net < 0) increment.losses++;
  else increment.pushes++;
  increment.biggestWin = Math.max(increment.biggestWin, net);
}

export function readStatistics(db: Queryable, playerId: string): Promise<LifetimeStatistics[]> {
  return db.query(selectStatistics, playerId);
}
