import { type Api, queryField } from './api.js';
import { claimFreeChips } from './commands/account.js';
import { watchTables } from './commands/seats.js';
import type { Command, Context } from './context.js';
import { formatError } from './errors.js';
import type { Bet } from './fragments.js';
import { GAMES } from './games/index.js';
import { graphql } from './graphql.js';
import { createMessage, type Message, type TableRevision } from './message.js';
import { getCommandDefinition, parseCommand } from './parser.js';
import { ResultNotifier } from './result-notifier.js';
import { leaveTable } from './table-actions.js';

const ME = graphql(`
  query {
    me {
      name
      cursor
    }
  }
`);

export interface ConversationListener {
  /** Receives notifications between commands. The next command waits for it. */
  onNotification(message: Message): void | Promise<void>;
  /** Receives unexpected errors. */
  onFault(error: unknown): void;
  /** Selects the bets whose results are reported. The default is all. */
  readonly shouldReportBet?: (bet: Bet) => boolean;
}

/** Processes one player's commands and notifications in one room, serially. */
export class Conversation {
  private readonly notifier: ResultNotifier;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly api: Api,
    private readonly room: string,
    private readonly listener: ConversationListener,
  ) {
    const enqueueNotification = (compose: () => Message | undefined): void => {
      this.enqueue(async () => {
        const message = compose();
        if (message) await listener.onNotification(message);
      }).catch((error: unknown) => listener.onFault(error));
    };
    this.notifier = new ResultNotifier(api, GAMES, enqueueNotification, listener.shouldReportBet ?? (() => true));
  }

  /** Whether a paced bet or a transfer has yet to end. */
  get hasPendingResult(): boolean {
    return this.notifier.awaitsResult;
  }

  /** The ids of the tables that it is subscribed to. */
  get tableIds(): string[] {
    return [...this.notifier.tables.keys()];
  }

  /** Subscribes to the player's events, and to those of `tables` where they have a seat, from the returned `cursors`. */
  open(tables: readonly string[] = []): Promise<{ name: string; cursors: string[] }> {
    return this.enqueue(async () => {
      const { name, cursor } = await queryField(this.api, ME);
      this.notifier.start(cursor);
      if (tables.length > 0) await watchTables(this.createContext({ name: 'look' }, '', {}), tables);
      return { name, cursors: [cursor, ...[...this.notifier.tables.values()].map(({ view }) => view.cursor)] };
    });
  }

  /** Collects the room's free chips. The message is empty if there were none. */
  collectFreeChips(requestId: string): Promise<Message> {
    return this.enqueue(() => claimFreeChips(this.createContext({ name: 'enter' }, requestId, {})));
  }

  /** Never rejects. The same request id never stakes twice. */
  handleCommand(line: string, requestId: string, seen: TableRevision = {}): Promise<Message> {
    return this.enqueueCommand(() => {
      const command = parseCommand(line);
      return getCommandDefinition(command.name).execute(this.createContext(command, requestId, seen));
    });
  }

  /** Leaves the tables played in this conversation, and none that the player has open elsewhere. */
  async leaveTables(requestId: string): Promise<Message> {
    const context = this.createContext({ name: 'leave' }, requestId, {});
    const tables = await this.enqueue(() => Promise.resolve([...this.notifier.tables]));
    const replies = tables.map(([id, { adapter }]) =>
      this.enqueueCommand(async () => createMessage(...(await leaveTable(context, adapter, id)))),
    );
    return createMessage(...(await Promise.all(replies)).flatMap(({ lines }) => lines));
  }

  close(): Promise<void> {
    return this.enqueue(() => {
      this.notifier.stop();
      return Promise.resolve();
    });
  }

  private createContext(command: Command, requestId: string, seen: TableRevision): Context {
    return { ...command, api: this.api, notifier: this.notifier, room: this.room, requestId, seen };
  }

  private enqueueCommand(task: () => Promise<Message>): Promise<Message> {
    return this.enqueue(task).catch((error: unknown) => formatError(error, this.listener));
  }

  private enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
