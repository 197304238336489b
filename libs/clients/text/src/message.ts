/** The revision that a move responds to, by table id, so that a late or repeated move is refused. */
export type TableRevision = Readonly<Record<string, number>>;

/** Output for a player. The lines hold players' names, so a front end must treat them as plain text. */
export interface Message {
  readonly lines: readonly string[];
  /** Complete commands that are on offer now. */
  readonly choices?: readonly string[];
  /** The revision of the table shown, by its id. */
  readonly seen?: TableRevision;
  /** When the next timeout occurs, in epoch milliseconds of the local clock. */
  readonly deadline?: number;
  /** Whether it reports a new roll of the dice. */
  readonly rolled?: boolean;
  /** Whether it only shows others at play: nothing is on offer, rolled or settled. */
  readonly isMinor?: boolean;
  /** The cursor of the event that it reports. Absent in a command's reply. */
  readonly cursor?: string;
}

export const createMessage = (...lines: string[]): Message => ({ lines });
