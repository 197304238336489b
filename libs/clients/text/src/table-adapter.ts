import type { RefusalResult } from './api.js';
import type { TableView } from './fragments.js';
import type { Document } from './graphql.js';

export interface RenderedTable {
  readonly lines: readonly string[];
  readonly choices: readonly string[];
}

export type TableMutation<Input, View = TableView> = Document<
  Record<string, View | RefusalResult>,
  { input: Input & { requestId: string } }
>;

/** How one game's table is queried and rendered. */
export interface TableAdapter<View extends TableView = TableView> {
  readonly gameId: string;
  /** Suggested to a player who makes a move without a seat. */
  readonly startCommand: string;
  readonly query: Document<Record<string, View | null>, { id: string }>;
  readonly subscription: Document<Record<string, View>, { table: string; after: string }>;
  readonly leaveMutation: TableMutation<{ table: string }, View>;
  render(view: View): RenderedTable;
  /** The number of dice rolls in the current round. */
  getRollCount?(view: View): number;
}

/** Includes the seat number, so that a player named "You" cannot impersonate the viewer. */
export function formatSeatName({ mySeat, seats }: TableView, seat: number): string {
  if (seat === mySeat) return 'You';
  return `Seat ${seat + 1} (${seats.find(({ number }) => number === seat)?.player.name ?? 'gone'})`;
}

export interface StakeRange {
  readonly minStake: number;
  readonly maxStake: number;
}

/** The offer of a new hand, with a choice that repeats the last stake if it is still possible. */
export function renderHandOffer(
  { myBets }: TableView,
  game: string,
  { minStake, maxStake }: StakeRange,
): RenderedTable {
  const stake = Math.max(minStake, Math.min(myBets[0]?.stake ?? minStake, maxStake));
  return {
    lines: [`A new hand takes ${minStake} to ${maxStake} chips.`],
    choices: [`play ${game} ${stake}`, `leave ${game}`],
  };
}
