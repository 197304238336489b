import { setTimeout as sleep } from 'node:timers/promises';
import { parseCursor } from '#platform/events';
import { ROOMS } from '../casino/seed-data.js';
import type { Player } from './player.js';
import {
  blackjack,
  craps,
  holdem,
  type Move,
  TABLE_FIELDS,
  type TableGame,
  type TableView,
  videoPoker,
} from './table-games.js';

export interface TableActivity {
  readonly name: string;
  readonly game: TableGame;
  readonly isShared: boolean;
}

/** Players take these in turn. Hold'em needs two. */
export const TABLE_ACTIVITIES: readonly TableActivity[] = [
  { name: "hold'em", game: holdem, isShared: true },
  { name: "hold'em", game: holdem, isShared: true },
  { name: 'shared blackjack', game: blackjack, isShared: true },
  { name: 'private blackjack', game: blackjack, isShared: false },
  { name: 'shared craps', game: craps, isShared: true },
  { name: 'private craps', game: craps, isShared: false },
  { name: 'video poker', game: videoPoker, isShared: false },
];

/** Longer than a turn, so the table's timer plays. */
const IDLE_DURATION_MS = 3_000;

/** One player's visits to the tables of one game. */
export class TableSession {
  private view: TableView | undefined;
  private readonly prefix: string;
  private readonly fields: string;

  constructor(
    private readonly player: Player,
    private readonly activity: TableActivity,
  ) {
    this.prefix = activity.game.name.replace(/^./, (initial) => initial.toLowerCase());
    this.fields = `${TABLE_FIELDS} ${activity.game.fields}`;
  }

  async playUntilStopped(): Promise<void> {
    while (this.player.context.isRunning) {
      await this.player.waitThinkTime();
      this.view = undefined;
      const seated = await this.takeSeat();
      if (seated) await this.playAtTable(seated);
      await this.leaveEveryTable();
    }
  }

  /** An attempt that was given up on can still have taken a seat. */
  private async leaveEveryTable(): Promise<void> {
    for (const { id } of await this.player.apiClient.read<{ id: string }[]>('myTables { id }')) {
      await this.send({
        mutation: `leave${this.activity.game.name}Table`,
        inputType: 'TableInput',
        input: { table: id },
      });
    }
  }

  private async takeSeat(): Promise<TableView | undefined> {
    const { game, isShared } = this.activity;
    type Listed = { id: string; seatCount: number; seats: unknown[] }[];
    const lobby = `${this.prefix}Tables(room: "${ROOMS.paced}") { id seatCount seats { number } }`;
    const tables = isShared ? await this.player.apiClient.read<Listed>(lobby) : [];
    const table = tables.find(({ seatCount, seats }) => seats.length < seatCount)?.id;
    if (table && game.joinInput) {
      return this.send({
        mutation: `join${game.name}Table`,
        inputType: game.joinInput,
        input: { ...game.seatInput, table },
      });
    }
    const input = {
      ...game.seatInput,
      room: ROOMS.paced,
      ...(game.openInput === 'OpenTableInput' && { isPrivate: !isShared }),
    };
    return this.send({ mutation: `open${game.name}Table`, inputType: game.openInput, input });
  }

  private async playAtTable({ id: table, cursor }: TableView): Promise<void> {
    const { player, prefix, fields, activity } = this;
    const { random, context } = player;
    const query = `subscription ($table: ID!, $after: String) { ${prefix}Events(table: $table, after: $after) { ${fields} } }`;
    const onEvent = (view: TableView): void => this.recordView(view);
    const events = activity.isShared
      ? player.subscribe({ query, variables: { table }, after: cursor, onEvent })
      : undefined;
    for (
      let turns = random.nextIntBetween(10, 80);
      turns > 0 && context.isRunning && this.view?.mySeat !== null;
      turns--
    ) {
      const move = this.view && activity.game.choose(this.view, random);
      const isAccepted = move && (await this.send({ ...move, input: { ...move.input, table } }));
      if (isAccepted && move.isMove) context.acceptedActivities.add(activity.name);
      else if (!isAccepted && (move || !events))
        this.recordView(await player.apiClient.readById(`${prefix}Table`, 'id', table, fields));
      await (random.isOneIn(60) ? sleep(IDLE_DURATION_MS * player.context.windowScale) : player.waitThinkTime());
    }
    await events?.finishAt(
      (await player.apiClient.readById<TableView>(`${prefix}Table`, 'id', table, 'cursor')).cursor,
    );
  }

  private async send(move: Move): Promise<TableView | undefined> {
    const view = await this.player.send<TableView>({
      ...move,
      fields: `... on ${this.activity.game.name}Table { ${this.fields} }`,
    });
    if (view) this.recordView(view);
    return view;
  }

  private recordView(view: TableView): void {
    const { expectedLedger, context } = this.player;
    expectedLedger.observed.push(...view.myBets);
    if (view.round) expectedLedger.recordCommitment(view.round);
    if (view.round?.status === 'OPEN') context.openRounds.set(this.activity.name, view.round.id);
    if (this.view?.id !== view.id || parseCursor(view.cursor).number >= parseCursor(this.view.cursor).number)
      this.view = view;
  }
}
