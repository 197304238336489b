import type { SubscriptionListener } from '#clients/sdk';
import type { Api } from './api.js';
import type { Commands, Context, Handler } from './context.js';
import type { TableSummary, TableView } from './fragments.js';
import type { Document, Fragment } from './graphql.js';
import type { Message } from './message.js';
import type { OutcomeFormat } from './results.js';
import type { StakeRange, TableAdapter } from './table-adapter.js';

export interface RulesText extends StakeRange {
  readonly lines: readonly string[];
  /** Repeated to a player who joins a table. */
  readonly notice?: string;
}

/** Subscribes to a game's public announcements in `room`. Returns the unsubscribe function, or undefined if the room lacks the game. */
export type RoomFeed = (
  api: Api,
  room: string,
  listener: SubscriptionListener<Message & { cursor: string }>,
) => Promise<(() => void) | undefined>;

/** Support for the `join` command. */
export interface SharedSeating {
  readonly hasBuyIn: boolean;
  readonly tablesQuery: Document<Record<string, TableSummary[]>, { room: string }>;
  joinTable(context: Context, tableId: string): Promise<TableView>;
  openTable(context: Context): Promise<TableView>;
}

/** Everything that the text clients know about one game. `Room` is the result of `rulesFragment`. */
export interface TextGame<Room = unknown> {
  readonly id: string;
  /** Matches other spellings of `id`. */
  readonly alias?: RegExp;
  /** A command that stakes on the game, with CHIPS for the amount. */
  readonly example: string;
  readonly rulesFragment: Fragment;
  /** Null if the room does not offer the game. */
  formatRules(room: Room): RulesText | null;
  readonly commands?: Commands;
  /** Handles `play GAME CHIPS`. */
  readonly play?: Handler;
  /** Handles `bet CHIPS SELECTION` if the selection starts with one of `keywords`, which no other game may use. */
  readonly bet?: { readonly keywords: readonly string[]; readonly example: string; readonly execute: Handler };
  /** Handles `cancel` if the player has an open bet on the game. Undefined if no bet can be cancelled. */
  readonly cancelBet?: (context: Context) => Promise<Message | undefined>;
  /** The stake range of `context.text`, where it differs from the room's. */
  readonly findStakeRange?: (context: Context) => Promise<StakeRange | undefined>;
  readonly outcome?: OutcomeFormat;
  readonly table?: TableAdapter;
  readonly seating?: SharedSeating;
  readonly roomFeed?: RoomFeed;
}
