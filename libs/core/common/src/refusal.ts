/** Every refusal code, with the description that the API publishes for it. */
export const REFUSAL_CODES = {
  INSUFFICIENT_CHIPS: 'The wallet has fewer available chips than this needs.',
  STAKE_OUT_OF_RANGE: 'The stake is not a whole number within the limits.',
  INVALID_SELECTION: 'The game has no such bet.',
  BETTING_CLOSED: 'The round takes no more bets or cancellations.',
  TABLE_FULL: 'The table has no free seat, or the round has no room for another bet.',
  COOLING_DOWN: "The player's previous spin has not run its course.",
  REQUEST_ID_REUSED: 'The request id already belongs to a different request.',
  BUSY: 'The casino cannot take this right now. Try again shortly.',
  INVALID_INPUT: 'A name, seed, id or other value is malformed.',
  NOT_FOUND: 'The thing named does not exist.',
  UNKNOWN_ROOM: 'No room has this id.',
  GAME_UNAVAILABLE: 'The room does not offer this game in this form, or its rules are invalid.',
  COMMITMENT_CHANGED: 'The commitment is no longer the one that the bet expected.',
  ON_A_BREAK: 'The player is taking a break, and stakes nothing until it ends.',
  LOSS_LIMIT_REACHED: "Losing this stake and those still open would pass the player's daily loss limit.",
  WRONG_LOCATION: 'The room binds this game to locations, and the player is in none of them.',
  NOT_ALLOWED: "The room's rules or its operator keep this from the caller.",
  RULES_CHANGED: 'The room is not at the rules version that the change expected.',
  ALREADY_OWNED: 'The player already owns the item.',
  PRICE_CHANGED: 'The price is no longer the one that the purchase expected.',
  NOTHING_TO_CANCEL: 'The player has no standing bet to cancel.',
  ROUND_IN_PROGRESS: 'A round drawn from the seed is still open.',
  ROUND_DECIDED: 'The round already has its outcome.',
  GUESTS_DISABLED: 'This casino admits no guests.',
  TOO_MANY_SIGN_INS: 'This address has signed in as often as one may for now.',
  SUSPENDED: 'An operator has suspended the account.',
  CASHIER_UNAVAILABLE: 'The cashier is off, or the player did not sign in with Discord.',
  TRANSFER_OUT_OF_RANGE: "The amount is outside the cashier's limits, or is not worth whole cash.",
  TRANSFER_NOT_WAITING: 'The transfer waits for no operator, or not on that attempt.',
  NOT_ON_OFFER: 'The move or bet is not on offer at this point of the round.',
  NOT_YOUR_TURN: 'It is the turn of another seat.',
  STALE_REVISION: 'A deal, roll or turn has come since the revision that the move answers.',
  TURN_EXPIRED: "The turn's deadline has passed.",
  NOT_SEATED: 'The player has no seat at the table.',
  ALREADY_SEATED: 'The player already has a seat at the table.',
  TOO_MANY_TABLES: 'The player sits at as many tables as one player may.',
  TABLE_CLOSED: 'The table has closed, or closes when its round ends.',
  TABLE_PAUSED: 'An operator has paused the table.',
  STAKES_STOPPED: 'An operator has stopped all new stakes.',
} as const;

export type RefusalCode = keyof typeof REFUSAL_CODES;

/** An expected rejection of a request. It is thrown, so that the enclosing transaction rolls back. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    /** Epoch milliseconds, like every time in this code. */
    readonly retryAt: number | null = null,
  ) {
    super(message);
  }
}
