import { assert, assertDefined, sumChips } from '#core/common';
import type { Transaction } from '#platform/database';
import type { Wager } from '#core/games';
import {
  appendPlayerEvent,
  type LockedWallet,
  type LockedWallets,
  postLedgerEntries,
  type Posting,
} from '#domain/ledger';
import { betCounter, settlementLagHistogram } from '#platform/observability';
import { getSettledStatus } from '#core/verifier';
import { grantBailoutIfEmpty, type RulesVersion } from '#domain/rooms';
import { type Bet, formatBetId, type BetsRef, createBetsRef } from './bet.js';
import type { Round } from './round.js';
import { addBetToStatistics, addRoundToStatistics } from './statistics.js';
import { BetEntity } from './bet.entity.js';
import { RoundEntity } from './round.entity.js';

// Every game takes stakes, settles them and ends its rounds through this file.

export interface BetEventPayload extends BetsRef {
  readonly kind: 'BETS_PLACED' | 'BETS_SETTLED' | 'BETS_REFUNDED';
}

/**
 * The source of stakes and destination of returns. `wallet` plays against the house. `stack` plays for a pot, with
 * chips that `reserveStack` has reserved. `instant` settles in the staking transaction, so it reserves nothing and
 * posts one ledger entry.
 */
export type FundingSource = 'wallet' | 'stack' | 'instant';

type Payout = Omit<Posting, 'wallet' | 'operationKey'>;

const PAYOUT_POSTINGS: Record<FundingSource, (stake: number, returned: number) => Payout> = {
  wallet: (stake, returned) => ({
    kind: 'SETTLEMENT',
    counterparty: 'house',
    availableDelta: returned,
    reservedDelta: -stake,
  }),
  stack: (stake, returned) => ({
    kind: 'SETTLEMENT',
    counterparty: 'pot',
    availableDelta: 0,
    reservedDelta: returned - stake,
  }),
  instant: (stake, returned) => ({
    kind: 'INSTANT_BET',
    counterparty: 'house',
    availableDelta: returned - stake,
    reservedDelta: 0,
  }),
};

export interface TakeStakesOptions {
  readonly wallet: LockedWallet;
  readonly wagers: readonly Wager[];
  readonly requestId: string | null;
  readonly clientSeed?: string;
  readonly fundingSource?: FundingSource;
}

export interface Settlement {
  readonly bet: Bet;
  readonly returned: number;
  readonly refunded: boolean;
}

export interface SettleBetsOptions {
  /** The rules that the round opened under. */
  readonly room: RulesVersion;
  readonly fundingSource?: FundingSource;
}

export const sumStakes = (wagers: readonly Wager[]): number => sumChips(wagers.map(({ stake }) => stake));

/** Inserts the bets and reserves their stakes. Call `checkStakeAllowed` first, unless they come from a stack. */
export function takeStakes(tx: Transaction, round: Round, options: TakeStakesOptions): Bet[] {
  const { wallet, wagers, requestId, clientSeed, fundingSource = 'wallet' } = options;
  const bets = wagers.map(({ selection, stake }, index): Bet => ({
    roundId: round.id,
    position: round.betCount + index,
    playerId: wallet.playerId,
    selection,
    stake,
    requestId,
    clientSeed: clientSeed ?? null,
    placedAt: tx.now,
    status: 'OPEN',
    returned: null,
    settledAt: null,
  }));
  tx.update(RoundEntity, round, { betCount: round.betCount + bets.length });
  for (const bet of bets) tx.insert(BetEntity, bet);
  tx.afterCommit(() => betCounter.inc({ game: round.game }, bets.length));
  if (fundingSource !== 'wallet') return bets;
  const postings = bets.map((bet): Posting => ({
    wallet,
    operationKey: `${formatBetId(bet)}/stake`,
    kind: 'STAKE',
    counterparty: 'house',
    availableDelta: -bet.stake,
    reservedDelta: bet.stake,
  }));
  postLedgerEntries(tx, postings);
  return bets;
}

/**
 * Releases each stake, credits its return, appends one event per player, and grants a bailout to empty wallets.
 * Pass all of a step's settlements in one call, or a bailout could be granted between a loss and a win.
 */
export function settleBets(
  tx: Transaction,
  round: Round,
  wallets: LockedWallets,
  settlements: readonly Settlement[],
  { room, fundingSource = 'wallet' }: SettleBetsOptions,
): void {
  releaseStakes(tx, round, wallets, settlements, fundingSource);
  for (const { bet } of settlements) {
    grantBailoutIfEmpty(
      tx,
      assertDefined(wallets.get(bet.playerId), () => `locked wallet for playerId=${bet.playerId}`),
      room,
      formatBetId(bet),
    );
  }
}

/** Refunds stakes that came from wallets. It reads no rules, so it works when they are invalid. */
export function refundBets(tx: Transaction, round: Round, wallets: LockedWallets, bets: readonly Bet[]): void {
  const refunds = bets.map((bet) => ({ bet, returned: bet.stake, refunded: true }));
  releaseStakes(tx, round, wallets, refunds, 'wallet');
}

function releaseStakes(
  tx: Transaction,
  round: Round,
  wallets: LockedWallets,
  settlements: readonly Settlement[],
  fundingSource: FundingSource,
): void {
  for (const [playerId, playerItems] of Map.groupBy(settlements, ({ bet }) => bet.playerId)) {
    const wallet = assertDefined(wallets.get(playerId), () => `locked wallet for playerId=${playerId}`);
    const postings = playerItems.map(({ bet, returned, refunded }): Posting => {
      assert(bet.status === 'OPEN', 'only an open bet settles');
      const status = refunded ? 'REFUNDED' : getSettledStatus(bet.stake, returned);
      tx.update(BetEntity, bet, { status, returned, settledAt: tx.now });
      if (!refunded) addBetToStatistics(tx, round.game, bet);
      const { kind, counterparty, availableDelta, reservedDelta } = PAYOUT_POSTINGS[fundingSource](bet.stake, returned);
      // A refund and a payout share this key, so the database admits only one of them.
      const operationKey = `${formatBetId(bet)}/settle`;
      return { wallet, operationKey, kind: refunded ? 'REFUND' : kind, counterparty, availableDelta, reservedDelta };
    });
    postLedgerEntries(tx, postings);
    const kind = playerItems.every(({ refunded }) => refunded) ? 'BETS_REFUNDED' : 'BETS_SETTLED';
    const bets = playerItems.map(({ bet }) => bet);
    appendBetEvent(tx, wallet, kind, bets);
  }
}

export function appendBetEvent(
  tx: Transaction,
  wallet: LockedWallet,
  kind: BetEventPayload['kind'],
  bets: readonly Bet[],
): void {
  appendPlayerEvent<BetEventPayload>(tx, wallet, {
    kind,
    ...createBetsRef(assertDefined(bets[0], 'first bet of a bet event').roundId, bets),
  });
}

type RoundEnding = Pick<Round, 'status'> & Partial<Round>;

/** The caller has left no bet open, and has counted the round in its players' statistics. */
export function markRoundEnded(tx: Transaction, round: Round, ending: RoundEnding): void {
  tx.update(RoundEntity, round, { ...ending, endedAt: tx.now });
  const { game, closesAt } = round;
  if (closesAt !== null && ending.status === 'SETTLED') {
    tx.afterCommit(() => settlementLagHistogram.observe({ game }, Math.max(tx.now - closesAt, 0) / 1_000));
  }
}

/** `bets` are all of the round's, each settled by now. */
export function endRound(tx: Transaction, round: Round, bets: readonly Bet[], ending: RoundEnding): void {
  assert(bets.length === round.betCount && bets.every(({ status }) => status !== 'OPEN'), 'no stake is left open');
  markRoundEnded(tx, round, ending);
  const decided = bets.filter(({ status }) => status !== 'REFUNDED');
  for (const [playerId, playerItems] of Map.groupBy(decided, (bet) => bet.playerId))
    addRoundToStatistics(tx, round.game, playerId, playerItems);
}
