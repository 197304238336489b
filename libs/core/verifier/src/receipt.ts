import { z } from 'zod';
import { chipsSchema, clientSeedSchema, createListSchema, MAX_CHIPS } from '#core/common';

export const RECEIPT_FORMAT = 1;

export const BET_STATUSES = ['OPEN', 'WON', 'LOST', 'PUSHED', 'REFUNDED'] as const;
export type BetStatus = (typeof BET_STATUSES)[number];

export const ROUND_STATUSES = ['OPEN', 'DRAWN', 'SETTLED', 'EMPTY', 'VOIDED'] as const;
export type RoundStatus = (typeof ROUND_STATUSES)[number];

/** Above the limits of any table. */
const MAX_STACKS = 10;
const MAX_STACK = Math.floor(MAX_CHIPS / MAX_STACKS);
const MAX_ACTIONS = 20_000;
/** The highest `maxEntries` and `maxPlayers` of a shared round. */
const MAX_BETS = 1_000_000;
const MAX_CLIENT_SEEDS = 100_000;
/** Several times the largest rules of any game. */
const MAX_RULES_LENGTH = 10_000;
/** Each action takes time in proportion to the seats in play. */
const MAX_SEAT = 20;
/** Above the view of a round of `MAX_ACTIONS` actions. Comparing an outcome sorts its keys. */
const MAX_OUTCOME_LENGTH = 4_000_000;

function limitJsonLength<Schema extends z.ZodType>(schema: Schema, maxLength: number): Schema {
  return schema.refine(
    (value) => JSON.stringify(value ?? null).length <= maxLength,
    `must be at most ${maxLength} characters of JSON`,
  );
}

const outcomeSchema = limitJsonLength(z.unknown(), MAX_OUTCOME_LENGTH);
const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 lower-case hex digits');

const betSchema = z.object({
  id: z.string(),
  selection: z.string(),
  stake: chipsSchema.min(1),
  status: z.enum(BET_STATUSES),
  returned: chipsSchema.nullable(),
});

const seatSchema = z.int().min(0).max(MAX_SEAT);
const isOwn = z.literal(true).optional();

const actionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('move'), seat: seatSchema, move: z.unknown(), isOwn }),
  z.object({ kind: z.literal('leave'), seat: seatSchema, isOwn }),
  z.object({ kind: z.literal('timeout') }),
  z.object({ kind: z.literal('unseen_bet') }),
]);

export type ReceiptAction = z.output<typeof actionSchema>;

const stacksSchema = createListSchema(
  z.object({ seat: seatSchema, chips: chipsSchema.min(1).max(MAX_STACK) }).readonly(),
  MAX_STACKS,
).refine((stacks) => new Set(stacks.map(({ seat }) => seat)).size === stacks.length, 'must not name a seat twice');

const playSchema = z.object({
  setup: z.object({ isPrivate: z.boolean(), stacks: stacksSchema.readonly() }),
  actions: createListSchema(actionSchema, MAX_ACTIONS),
  /** In a game with a buy-in: this player's seat and, once the hand has ended, their view with their own cards. */
  seat: seatSchema.nullable(),
  ownView: outcomeSchema,
});

/** One player's part in one round, with all that is needed to recompute it. */
export const receiptSchema = z
  .object({
    format: z.literal(RECEIPT_FORMAT),
    game: z.string(),
    room: z.string(),
    roundId: z.string(),
    status: z.enum(ROUND_STATUSES),
    voidReason: z.string().nullable(),
    rulesVersion: z.int(),
    rules: limitJsonLength(z.looseObject({}), MAX_RULES_LENGTH),
    commitment: hashSchema,
    /** Null until it is revealed. */
    serverSeed: hashSchema.nullable(),
    /** Null while a shared round is still collecting seeds. Every few draws hash it again, so its length matters. */
    clientSeed: clientSeedSchema.nullable(),
    nonce: z.int().min(0),
    /** In a shared round: every player's seed in order, and this player's own. */
    shared: z
      .object({
        clientSeeds: createListSchema(z.string(), MAX_CLIENT_SEEDS).nullable(),
        ownSeed: z.string().nullable(),
      })
      .nullable(),
    outcome: outcomeSchema,
    /** Set in a voided round once the server seed is revealed. */
    wouldHaveDrawn: outcomeSchema,
    /** In a table game. */
    play: playSchema.optional(),
    bets: createListSchema(betSchema, MAX_BETS),
  })
  // A hand of hold'em can be folded with no chip put in.
  .refine(({ bets, play }) => bets.length > 0 || typeof play?.seat === 'number', {
    path: ['bets'],
    error: 'must not be empty',
  });

export type Receipt = z.output<typeof receiptSchema>;

export function getSettledStatus(stake: number, returned: number): BetStatus {
  if (returned === stake) return 'PUSHED';
  return returned > stake ? 'WON' : 'LOST';
}
