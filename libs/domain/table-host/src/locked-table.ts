import { assertDefined, Refusal } from '#core/common';
import type { Transaction } from '#platform/database';
import type { WorkflowHealthMonitor, WorkflowScheduler } from '#platform/scheduler';
import type { SeatingRules, TableGame } from '#core/games';
import type { LockedWallet, LockedWallets, Wallet } from '#domain/ledger';
import { findGameRules, requireGameRules, type RoomLookup, type RulesVersion } from '#domain/rooms';
import type { Bet, Round, Seed } from '#domain/wagering';
import type { Seat } from './seat.js';
import type { TableSettings } from './table.config.js';
import { type Table, getTableGame } from './table.js';

/** State shared by all tables of one transaction. */
export interface TableContext {
  readonly tx: Transaction;
  readonly settings: TableSettings;
  readonly workflows: WorkflowScheduler;
  readonly health: WorkflowHealthMonitor;
  readonly rooms: RoomLookup;
  readonly wallets: LockedWallets;
  /** Read without a lock, by player id: events show the balances of seated players whose wallets do not change. */
  readonly unlockedWallets: ReadonlyMap<string, Wallet>;
}

/** A round that was running at some point in this transaction. */
export interface LoadedRound {
  readonly round: Round;
  readonly seed: Seed;
  /** By position. */
  readonly bets: Bet[];
  /** The rules that the round opened under, or the Refusal from loading them. */
  readonly room: RulesVersion | Refusal;
  state: unknown;
}

/** One rules version, resolved for the table's game. */
export interface ResolvedRules {
  readonly room: RulesVersion;
  readonly rules: unknown;
  readonly seating: SeatingRules;
}

/** A locked table in memory. Commands read it, and buffer what they write. */
export class LockedTable {
  readonly game: TableGame;

  constructor(
    readonly context: TableContext,
    readonly table: Table,
    public seats: Seat[],
    /** The seed that the next round will draw from. */
    public nextSeed: Seed,
    public loadedRound: LoadedRound | null,
  ) {
    this.game = getTableGame(table.game);
    table.rulesVersion = this.findCurrentRules()?.room.version ?? table.rulesVersion;
  }

  get tx(): Transaction {
    return this.context.tx;
  }

  get runningRound(): LoadedRound | null {
    return this.loadedRound?.round.endedAt === null ? this.loadedRound : null;
  }

  /** Throws a Refusal if the room's current rules are invalid or disable the game. */
  requireCurrentRules(): ResolvedRules {
    return this.resolveRules(this.context.rooms.require(this.table.roomId));
  }

  /** Undefined where `requireCurrentRules` would throw. */
  findCurrentRules(): ResolvedRules | undefined {
    const room = this.context.rooms.find(this.table.roomId);
    return room && findGameRules(room, this.game) !== undefined ? this.resolveRules(room) : undefined;
  }

  getRoundRules({ room }: LoadedRound): ResolvedRules {
    if (room instanceof Refusal) throw room;
    return this.resolveRules(room);
  }

  getLockedWallet(playerId: string): LockedWallet {
    return assertDefined(this.context.wallets.get(playerId), () => `locked wallet for playerId=${playerId}`);
  }

  getWalletForDisplay(playerId: string): Wallet {
    const { wallets, unlockedWallets } = this.context;
    return assertDefined(wallets.get(playerId) ?? unlockedWallets.get(playerId), `the wallet of playerId=${playerId}`);
  }

  findSeat(playerId: string): Seat | undefined {
    return this.seats.find((seat) => seat.playerId === playerId);
  }

  requireSeat(playerId: string): Seat {
    const seat = this.findSeat(playerId);
    if (!seat) throw new Refusal('NOT_SEATED', 'You have no seat at this table.');
    if (seat.status === 'LEAVING') throw new Refusal('NOT_SEATED', 'You have left this table.');
    return seat;
  }

  getSeatByNumber(number: number): Seat {
    return assertDefined(
      this.seats.find((seat) => seat.number === number),
      () => `seat number=${number} of tableId=${this.table.id}`,
    );
  }

  /** Whether the running round still needs this seat: it was dealt in, or has a stake open. */
  isInPlay({ playerId }: Seat): boolean {
    const { runningRound, table } = this;
    if (!runningRound) return false;
    if (table.roundState?.round.dealtIn.some((dealt) => dealt.playerId === playerId)) return true;
    return runningRound.bets.some((bet) => bet.playerId === playerId && bet.status === 'OPEN');
  }

  private resolveRules(room: RulesVersion): ResolvedRules {
    const rules = requireGameRules(room, this.game);
    return { room, rules, seating: this.game.getSeatingRules(rules) };
  }
}
