import { replaceHouseSeed } from '#clients/sdk';
import { Refusal } from '#core/common';
import { isRefusal, queryField } from './api.js';
import { type Context, fetchWallet } from './context.js';
import { formatChips } from './format.js';
import type { Bet } from './fragments.js';
import type { TextGame } from './game.js';
import { graphql } from './graphql.js';
import type { Message } from './message.js';
import { fetchRules } from './room-rules.js';

const FUNDS_QUERY = graphql(`
  query {
    me {
      wallet {
        available
      }
      limits {
        leftToday
      }
    }
  }
`);

async function fetchMaxStake(context: Context, game: TextGame): Promise<number> {
  const { wallet, limits } = await queryField(context.api, FUNDS_QUERY);
  const range = (await game.findStakeRange?.(context)) ?? (await fetchRules(context, game));
  const maxStake = Math.min(wallet.available, limits.leftToday ?? Infinity, range.maxStake);
  return maxStake < range.minStake ? 0 : maxStake;
}

/**
 * Replaces a house-generated client seed, calls `sendStake`, and adds the highest possible stake to a refusal of the
 * amount. The seed is the request id: for Discord this code runs in the house's process, but Discord generates the id.
 * Shared rounds use the request id as their client seed by default.
 */
export async function placeStake(
  context: Context,
  game: TextGame,
  sendStake: () => Promise<Message>,
): Promise<Message> {
  await replaceHouseSeed(context.api, context.requestId);
  try {
    return await sendStake();
  } catch (error) {
    if (!isRefusal(error, 'INSUFFICIENT_CHIPS', 'STAKE_OUT_OF_RANGE', 'LOSS_LIMIT_REACHED')) throw error;
    const maxStake = await fetchMaxStake(context, game);
    const advice =
      maxStake > 0 ? `The most you can stake is ${formatChips(maxStake)}.` : 'You cannot cover the smallest stake.';
    throw new Refusal(error.code, `${error.message} ${advice}`);
  }
}

export async function reportBet(context: Context, game: TextGame, bet: Bet): Promise<Message> {
  return context.notifier.reportBet(bet, await fetchWallet(context), game.cancelBet ? ['cancel'] : []);
}

export function placeDrawBet(
  context: Context,
  game: TextGame,
  sendBet: (input: { room: string; stake: number }) => Promise<Bet>,
): Promise<Message> {
  const { room, amount: stake = 0 } = context;
  return placeStake(context, game, async () => reportBet(context, game, await sendBet({ room, stake })));
}
