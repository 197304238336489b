/** A game's additions to the verifier page, exported as `verifier` from `verifier.ts` in the game's directory. */
export interface GameVerifier {
  readonly id: string;
  /** In a draw game with a choice of bets. */
  readonly exampleSelection?: string;
  /** In a table game. */
  readonly exampleMoves?: string;
  /** Converts the words of a typed move. Returns undefined to use the default conversion. */
  parseMove?(type: string, operands: readonly string[], parseInteger: (text: string) => number): object | undefined;
  /** Describes a move's operands. Returns undefined to list them by name and value. */
  describeMove?(move: unknown): string | undefined;
  /** Describes the table after a step, from the public view and the views of the seats whose cards are shown. */
  describeTable?(view: unknown, seatViews: readonly { seat: number; view: unknown }[]): string;
}
