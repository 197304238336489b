import type { Database } from '#platform/database';
import { adjustBalance, createKey, loginConfig, LoginService } from '#domain/players';
import { RoomService } from '#domain/rooms';
import { findOrRegisterDiscordUser } from '#domain/registration';
import { RoomAdminService } from '#operations/room-admin';
import { putItems } from '#domain/shop';

export const CASH_PER_CHIP = 10;
export const INITIAL_BALANCE = { chips: 100_000, cash: 50_000 };
export const ROOMS = { paced: 'floor', instant: 'quick' };
export const ITEMS = Array.from({ length: 60 }, (_, index) => ({ id: `hat-${index}`, price: 5 + index }));
const MIN_WINDOW_MS = 10;
const OPERATOR = { operator: 'chaos', reason: 'The chaos run' };

/** Limits are raised and waits shortened. No check is off. */
export const SETTINGS = {
  CROUPIER_LOG_LEVEL: 'warn',
  CROUPIER_CASHIER_RATE: `${CASH_PER_CHIP}:1`,
  CROUPIER_UNBELIEVABOAT_TIMEOUT_MS: '2000',
  CROUPIER_IDLE_SEAT_MS: '10000',
  CROUPIER_MIN_WINDOW_MS: String(MIN_WINDOW_MS),
  CROUPIER_REQUESTS_PER_SECOND: '100000',
  CROUPIER_TABLE_JOINS_PER_MINUTE: '100000',
};

/** Every window that runs out is a workflow task, so windows grow with the player count to avoid saturating Temporal. */
export const getWindowScale = (players: number): number => Math.max(players / 50, 1);

function createGameRules(players: number): Record<string, object> {
  const ms = (baseMs: number): number => Math.round(baseMs * getWindowScale(players));
  const pace = { bettingWindowMs: 1_500, resultWindowMs: 200, renewalWindowMs: 100, maxPlayers: 10_000 };
  const turnMs = ms(2_500);
  return {
    [ROOMS.instant]: { slots: { pace: null }, roulette: { pace: null }, coin: {} },
    [ROOMS.paced]: {
      slots: { pace },
      roulette: { pace },
      blackjack: { bettingWindowMs: ms(800), turnTimeoutMs: turnMs, privateTurnTimeoutMs: turnMs },
      craps: { bettingWindowMs: ms(600), privateRollTimeoutMs: turnMs },
      video_poker: { turnTimeoutMs: turnMs },
      holdem: { seats: 4, dealWindowMs: ms(200), turnTimeoutMs: turnMs, sitOutLimitMs: 5_000 },
    },
  };
}

export interface Account {
  readonly id: string;
  readonly token: string;
  readonly discordId: string;
}

/** Rooms, a shop, an operator's key, and players who are signed in as Discord users, whom the cashier serves. */
export async function seedData(database: Database, players: number): Promise<{ key: string; accounts: Account[] }> {
  for (const [id, games] of Object.entries(createGameRules(players))) {
    await new RoomAdminService(database, new RoomService(), { minWindowMs: MIN_WINDOW_MS }).publishRules(
      { id, name: id, rules: { games } },
      OPERATOR,
    );
  }
  const hats = ITEMS.map((item) => ({ ...item, kind: 'HAT', name: item.id, colour: '#d4af37' }));
  await database.transaction((tx) => putItems(tx, OPERATOR, hats));
  const { secret } = await database.transaction((tx) => createKey(tx, OPERATOR, 'OPERATOR', OPERATOR.operator));

  const logins = new LoginService(database, loginConfig());
  const registerAccount = (_: unknown, index: number): Promise<Account> =>
    database.transaction(async (tx) => {
      const discordId = String(1_000_000 + index);
      const { id } = await findOrRegisterDiscordUser(tx, { id: discordId, username: `Player ${index}` });
      await tx.flush();
      await adjustBalance(tx, OPERATOR, { playerId: id, requestId: 'opening', chips: INITIAL_BALANCE.chips });
      return { id, discordId, token: (await logins.issueLogin(tx, id)).token };
    });
  return { key: secret, accounts: await Promise.all(Array.from({ length: players }, registerAccount)) };
}
