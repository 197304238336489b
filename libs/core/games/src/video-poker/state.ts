import { z } from 'zod';
import type { Card } from '../shared/cards.js';

export const CARD_INDEXES: readonly number[] = [0, 1, 2, 3, 4];

export const holdSchema = z
  .array(z.literal(CARD_INDEXES, 'must be the place of a card, from 0 to 4'))
  .max(CARD_INDEXES.length)
  .refine((indexes) => new Set(indexes).size === indexes.length, 'must not name a card twice');

export const videoPokerMoveSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('bet'), stake: z.number() }),
  z.strictObject({ type: z.literal('draw'), hold: holdSchema }),
]);

export type VideoPokerMove = z.output<typeof videoPokerMoveSchema>;

export interface VideoPokerState {
  readonly phase: 'BETTING' | 'HOLDING' | 'OVER';
  /** Null until the bet. */
  readonly seat: number | null;
  readonly stake: number;
  readonly firstCards: readonly Card[];
  readonly held: readonly number[];
  /** The first five, and after the draw the final five. */
  readonly cards: readonly Card[];
  readonly dealt: readonly number[];
  readonly returned: number | null;
}
