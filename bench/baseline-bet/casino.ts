import { hash, randomBytes, randomUUID } from 'node:crypto';
import { DataSource } from 'typeorm';
import { checkStake } from '#core/common';
import { DrawStream } from '#core/fairness';
import type { DrawGame, DrawRules, Wager } from '#core/games';
import { getSettledStatus } from '#core/verifier';
import { LedgerEntry, Login, Receipt, Seed, Wallet } from './entities.js';

const OPENING_CHIPS = 100_000_000;
const ROW_LOCK = { mode: 'pessimistic_write' } as const;

/** The baseline: a login look-up, then one transaction per bet, with a row lock and repository calls. */
export class BaselineCasino {
  private constructor(readonly dataSource: DataSource) {}

  static async connect(url: string): Promise<BaselineCasino> {
    const entities = [Login, Wallet, Seed, Receipt, LedgerEntry];
    return new BaselineCasino(
      await new DataSource({ type: 'postgres', url, entities, synchronize: true }).initialize(),
    );
  }

  async signIn(): Promise<{ token: string; player: { id: string } }> {
    const [playerId, token] = [randomUUID(), randomBytes(32).toString('base64url')];
    await this.dataSource.transaction(async (manager) => {
      await manager.insert(Login, { playerId, tokenHash: hash('sha256', token) });
      await manager.insert(Wallet, { playerId, available: OPENING_CHIPS, reserved: 0 });
      await manager.insert(Seed, {
        playerId,
        serverSeed: randomBytes(32).toString('hex'),
        clientSeed: 'seed',
        nonce: 0,
      });
    });
    return { token, player: { id: playerId } };
  }

  async play(token: string, requestId: string, game: DrawGame, rules: DrawRules, wager: Wager): Promise<object> {
    const { playerId } = await this.dataSource.manager.findOneByOrFail(Login, { tokenHash: hash('sha256', token) });
    checkStake(wager.stake, rules);
    return this.dataSource.transaction(async (manager) => {
      const wallet = await manager.findOneOrFail(Wallet, { where: { playerId }, lock: ROW_LOCK });
      if (wallet.available < wager.stake) throw new Error('Insufficient chips');
      const seed = await manager.findOneByOrFail(Seed, { playerId });
      const outcome = game.draw(rules, new DrawStream(seed)) as object;
      const returned = game.calculatePayout(rules, outcome, wager);
      const status = getSettledStatus(wager.stake, returned);
      const receipt = { playerId, requestId, game: game.id, ...wager, returned, status, nonce: seed.nonce, outcome };
      const balance = wallet.available - wager.stake + returned;

      await manager.update(Seed, { playerId }, { nonce: seed.nonce + 1 });
      await manager.insert(Receipt, receipt);
      const operationKey = `${playerId}/${requestId}`;
      await manager.insert(LedgerEntry, { playerId, operationKey, delta: returned - wager.stake, balance });
      await manager.update(Wallet, { playerId }, { available: balance });
      return receipt;
    });
  }

  /** Settles a round's open bets as the baseline does: a loop with one transaction for each. */
  async settleEach(game: DrawGame, rules: DrawRules, outcome: object): Promise<void> {
    for (const bet of await this.dataSource.manager.findBy(Receipt, { status: 'OPEN' })) {
      const { id, playerId, stake } = bet;
      await this.dataSource.transaction(async (manager) => {
        const wallet = await manager.findOneOrFail(Wallet, { where: { playerId }, lock: ROW_LOCK });
        const returned = game.calculatePayout(rules, outcome, bet);
        const balance = wallet.available + returned;
        await manager.update(Receipt, { id }, { returned, outcome, status: getSettledStatus(stake, returned) });
        await manager.insert(LedgerEntry, { playerId, operationKey: `${id}/settle`, delta: returned, balance });
        await manager.update(Wallet, { playerId }, { available: balance, reserved: wallet.reserved - stake });
      });
    }
  }
}
