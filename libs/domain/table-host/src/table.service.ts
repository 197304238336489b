import { Injectable } from '@nestjs/common';
import { assertDefined, Refusal } from '#core/common';
import { createIdempotentRequest } from '#domain/ledger';
import type { TableChange } from './table-snapshot.js';
import { type TableCommand, TableHost } from './table-host.js';
import { makeMove, type MoveInput } from './moves.js';
import { joinTable, leaveTable, type SeatInput } from './seating.js';
import { setClientSeed, setSittingOut, topUp } from './stacks.js';
import { type GameWithView, TableViewService } from './table-view.service.js';
import type { TableView } from './table-view.js';

export interface TableRequest {
  readonly table: string;
  readonly requestId: string;
}

export interface OpenInput extends SeatInput {
  readonly room: string;
  readonly isPrivate: boolean;
}

/** The sender of a command, and the game that it is for. */
export interface CommandSender<View> {
  readonly playerId: string;
  readonly game: GameWithView<View>;
}

const toSeatFingerprint = ({ seat, buyIn, clientSeed }: SeatInput): unknown[] => [seat, buyIn, clientSeed];

/** Players' commands at tables. Each returns the sender's view of the table after the command. */
@Injectable()
export class TableService {
  constructor(
    private readonly host: TableHost,
    private readonly views: TableViewService,
  ) {}

  openTable<View>(sender: CommandSender<View>, input: OpenInput): Promise<TableView<View>> {
    const { room, isPrivate, requestId } = input;
    const target = { roomId: room, ownerId: isPrivate ? sender.playerId : null, input };
    return this.submitCommand(sender, requestId, ['open', room, isPrivate, ...toSeatFingerprint(input)], {
      change: 'JOINED',
      target,
    });
  }

  joinTable<View>(sender: CommandSender<View>, input: TableRequest & SeatInput): Promise<TableView<View>> {
    return this.submitToTable(
      sender,
      input,
      'JOINED',
      ['join', ...toSeatFingerprint(input)],
      (lockedTable, joiningPlayer) =>
        joinTable(lockedTable, assertDefined(joiningPlayer, `joining player for playerId=${sender.playerId}`), input),
    );
  }

  leaveTable<View>(sender: CommandSender<View>, input: TableRequest): Promise<TableView<View>> {
    return this.submitToTable(sender, input, 'LEFT', ['leave'], (lockedTable) =>
      leaveTable(lockedTable, sender.playerId),
    );
  }

  playMove<View>(sender: CommandSender<View>, input: MoveInput, move: object): Promise<TableView<View>> {
    const fingerprintValues = ['move', move, input.revision, input.clientSeed];
    return this.submitToTable(sender, input, 'MOVE', fingerprintValues, (lockedTable) =>
      makeMove(lockedTable, sender.playerId, input, move),
    );
  }

  topUp<View>(sender: CommandSender<View>, input: TableRequest, chips: number): Promise<TableView<View>> {
    return this.submitToTable(sender, input, 'SEAT_CHANGED', ['top up', chips], (lockedTable) =>
      topUp(lockedTable, sender.playerId, chips),
    );
  }

  sitOut<View>(sender: CommandSender<View>, input: TableRequest, isOut: boolean): Promise<TableView<View>> {
    return this.submitToTable(sender, input, 'SEAT_CHANGED', ['sit out', isOut], (lockedTable) =>
      setSittingOut(lockedTable, sender.playerId, isOut),
    );
  }

  setClientSeed<View>(sender: CommandSender<View>, input: TableRequest, clientSeed: string): Promise<TableView<View>> {
    return this.submitToTable(sender, input, 'SEAT_CHANGED', ['seed', clientSeed], (lockedTable) =>
      setClientSeed(lockedTable, sender.playerId, clientSeed),
    );
  }

  private submitToTable<View>(
    sender: CommandSender<View>,
    { table, requestId }: TableRequest,
    change: TableChange,
    fingerprintValues: readonly unknown[],
    run: TableCommand['run'],
  ): Promise<TableView<View>> {
    return this.submitCommand(sender, requestId, [...fingerprintValues, table], { change, target: table, run });
  }

  private async submitCommand<View>(
    { playerId, game }: CommandSender<View>,
    requestId: string,
    fingerprintValues: readonly unknown[],
    command: Omit<TableCommand, 'request' | 'game'>,
  ): Promise<TableView<View>> {
    const request = createIdempotentRequest(playerId, requestId, [game.id, ...fingerprintValues]);
    const response = await this.host.submit({ ...command, request, game });
    const rendering =
      'snapshot' in response
        ? this.views.renderView(game, response, playerId)
        : this.views.getRepeatedResponse(game, response, playerId);
    const view = await rendering.catch((cause: unknown) => {
      // The command has committed, so this error must not reach the player as a Refusal.
      throw new Error('Cannot render the table after a committed command', { cause });
    });
    if (view) return view;
    throw new Refusal('TABLE_CLOSED', 'This request was accepted earlier. Its table has since closed and been pruned.');
  }
}
