import { MAX_ITEMS } from '#domain/shop';

/** The cost of a root field. Other fields cost 1, unless they are in `WEIGHTS`. */
export const ROOT_WEIGHTS = { query: 250, subscription: 250, mutation: 500 } as const;

export const QUERY_WEIGHT = 100;
export const RECEIPT_WEIGHT = 500;

/** By `Type.field`, or by `Type.field(argument)` for the extra cost of passing that argument. */
export const WEIGHTS: Record<string, number> = {
  // Ranks up to 400 candidates.
  'Query.leaderboard': 10_000,
  // Both can scan a whole table.
  'Query.findAccounts': 10_000,
  'Query.operatorActions': 10_000,
  'Bet.receipt': RECEIPT_WEIGHT,

  'Room.rules': 100,

  'Player.adminOf': QUERY_WEIGHT,
  'Player.items': QUERY_WEIGHT,
  'Player.limits': QUERY_WEIGHT,
  'Player.location': QUERY_WEIGHT,
  'Player.nextGrantAt': QUERY_WEIGHT,
  'Player.onLeaderboard': QUERY_WEIGHT,
  'Player.seedPair': QUERY_WEIGHT,
  'Player.statistics': QUERY_WEIGHT,
};

/** The cost of loading one list item, excluding its selected fields. */
export const ITEM_WEIGHTS: Record<string, number> = {
  'Query.rooms': 5,

  'BetSlip.bets': 3,
};

/** For each location in `Room.rules` or `Room.locations`: a room can have hundreds. */
export const LOCATION_WEIGHT = 3;

/** The weight of a receipt covers this many bets, actions and client seeds. */
export const INCLUDED_RECEIPT_ITEMS = 200;
export const RECEIPT_ITEM_WEIGHT = 3;

/** The assumed length of a list that has no `first` argument. */
export const DEFAULT_LIST_LENGTH = 10;

export const LENGTHS: Record<string, number> = {
  'Query.shopItems': MAX_ITEMS,
  'Player.items': MAX_ITEMS,
  'Query.roomAdmins': 50,

  'BetSlip.bets': 50,
  'PlayerEvent.bets': 50,

  'PublicPlayer.wearing': 4,
  '__Schema.types': 200,
  // Averages over this schema.
  '__Type.fields': 3,
  '__Type.inputFields': 1,
  '__Type.enumValues': 1,
  '__Type.interfaces': 1,
  '__Type.possibleTypes': 1,
  '__Field.args': 1,
};

/** A feature's entries for `WEIGHTS`, `ITEM_WEIGHTS` and `LENGTHS`. */
export type FieldCosts = Partial<Record<'weights' | 'itemWeights' | 'lengths', Readonly<Record<string, number>>>>;

export function registerFieldCosts({ weights, itemWeights, lengths }: FieldCosts): void {
  Object.assign(WEIGHTS, weights);
  Object.assign(ITEM_WEIGHTS, itemWeights);
  Object.assign(LENGTHS, lengths);
}
