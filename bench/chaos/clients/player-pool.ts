import { assertDefined } from '#core/common';
import { type Account, ROOMS } from '../casino/seed-data.js';
import { waitUntil } from '../wait.js';
import { PLAYER_ACTION_NAMES, runPlayerActions } from './player-actions.js';
import type { RunContext } from './run-context.js';
import { Player } from './player.js';
import { TableSession, TABLE_ACTIVITIES } from './table-session.js';

const ACTIVITY_NAMES = [...PLAYER_ACTION_NAMES, ...TABLE_ACTIVITIES.map(({ name }) => name)];
const PLAYERS_PER_ROULETTE_SUBSCRIBER = 10;
const ROULETTE_EVENTS = `subscription ($after: String) { rouletteEvents(room: "${ROOMS.paced}", after: $after) { cursor } }`;

/** The players. Each sits at one kind of table and takes seatless actions at the same time, on one wallet. */
export class PlayerPool {
  readonly players: Player[];
  private readonly tableSessions: TableSession[];

  constructor(
    accounts: readonly Account[],
    private readonly context: RunContext,
  ) {
    this.players = accounts.map((account) => new Player(account, context));
    this.tableSessions = this.players.map(
      (player, index) =>
        new TableSession(player, assertDefined(TABLE_ACTIVITIES[index % TABLE_ACTIVITIES.length], 'table activity')),
    );
  }

  /** Resolves after `context.isRunning` becomes false. */
  async play(): Promise<void> {
    const watchers = this.players.filter((_, index) => index % PLAYERS_PER_ROULETTE_SUBSCRIBER === 0);
    const playing = Promise.all([
      ...this.players.map(runPlayerActions),
      ...this.tableSessions.map((each) => each.playUntilStopped()),
    ]);
    await Promise.all([playing, ...watchers.map((player) => this.subscribeToRoulette(player, playing))]);
  }

  /** A casino that refuses everything loses no chip either, so every game must take requests, on both APIs. */
  async checkEveryActivityWorks(): Promise<void> {
    const { acceptedActivities, report, apis } = this.context;
    acceptedActivities.clear();
    const missing = (): string[] => ACTIVITY_NAMES.filter((name) => !acceptedActivities.has(name));
    if (!(await waitUntil(() => missing().length === 0)))
      report.addDiscrepancy(`nothing is accepted in ${missing().join(', ')}`);
    for (const api of apis) await assertDefined(this.players[0], 'a player').apiClient.read('me { cursor }', api);
  }

  private async subscribeToRoulette(player: Player, playing: Promise<unknown>): Promise<void> {
    const cursor = async (): Promise<string> =>
      (await player.apiClient.read<{ cursor: string }>(`rouletteTable(room: "${ROOMS.paced}") { cursor }`)).cursor;
    const events = player.subscribe({ query: ROULETTE_EVENTS, after: await cursor() });
    await playing;
    await events.finishAt(await cursor());
  }
}
