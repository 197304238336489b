import { z } from 'zod';
import { Refusal, createTextSchema } from '#core/common';
import { coin, type Game, GAMES } from '#core/games';
import { DAY_MS } from '#domain/ledger';
import { keyNameSchema } from '#domain/players';

const MAX_FREE_CHIPS = 20;
const MAX_LOCATIONS = 100;

export const gameIdSchema = z.enum(GAMES.map(({ id }) => id));

/** Letter case and outer spaces make no difference to a location's name. */
export const locationSchema = z.string().normalize().trim().toLowerCase().pipe(createTextSchema(64));

/** Null is off. */
const freeChipsSchema = z
  .strictObject(
    {
      chips: z.int().min(1).max(MAX_FREE_CHIPS).default(MAX_FREE_CHIPS),
      cooldownMs: z
        .int()
        .min(DAY_MS)
        .max(365 * DAY_MS)
        .default(DAY_MS),
    },
    { error: ({ code }) => (code === 'invalid_type' ? 'must be { chips, cooldownMs }, or null for off' : undefined) },
  )
  .nullable()
  .prefault({});

const getGameSchema = (game: Game): z.ZodType =>
  game === coin ? (game.rulesSchema as z.ZodType).prefault({}) : game.rulesSchema.optional();

export const roomRulesSchema = z.strictObject({
  /** A game that is left out is off, except the coin flip. */
  games: z.strictObject(Object.fromEntries(GAMES.map((game) => [game.id, getGameSchema(game)]))).prefault({}),
  /** Games that are off, with their settings kept. */
  switchedOff: z.array(gameIdSchema).max(GAMES.length).default([]),
  /** The games that can be played only in some locations. */
  locations: z.partialRecord(gameIdSchema, z.array(locationSchema).min(1).max(MAX_LOCATIONS)).default({}),
  /** The one integration that says where players are. If null, they say so themselves. */
  locationsReportedBy: keyNameSchema.nullable().default(null),
  entryGrant: freeChipsSchema,
  misterGreen: freeChipsSchema,
});

export type FreeChips = NonNullable<z.output<typeof freeChipsSchema>>;

export type RoomRules = z.output<typeof roomRulesSchema>;

export type GameRules<G extends Game> = z.output<G['rulesSchema']>;

/** A room under one version of its rules. */
export interface RulesVersion {
  readonly roomId: string;
  readonly version: number;
  readonly rules: RoomRules;
  /** The casino-wide switch, without which the rules' grants do not apply. */
  readonly allowsFreeChips?: boolean;
  /** On a room's current rules, while betting is suspended: the operator's reason. */
  readonly stopReason?: string;
}

/** Undefined if the game is off. */
export function findGameRules<G extends Game>({ rules }: RulesVersion, game: G): GameRules<G> | undefined {
  return rules.switchedOff.includes(game.id) ? undefined : (rules.games[game.id] as GameRules<G> | undefined);
}

export function requireGameRules<G extends Game>(room: RulesVersion, game: G): GameRules<G> {
  const rules = findGameRules(room, game);
  if (rules === undefined) throw new Refusal('GAME_UNAVAILABLE', `Room ${room.roomId} does not offer ${game.id}.`);
  return rules;
}

export function listEnabledGames(room: RulesVersion): string[] {
  return GAMES.filter((game) => findGameRules(room, game) !== undefined).map(({ id }) => id);
}

/** How a room whose stored rules are invalid appears: with nothing on offer. */
export const ALL_GAMES_OFF: RoomRules = roomRulesSchema.parse({
  switchedOff: [coin.id],
  entryGrant: null,
  misterGreen: null,
});
