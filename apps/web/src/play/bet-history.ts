import { ApiError } from '#clients/sdk';
import { request } from '../api/client.js';
import { BET, type Bet } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import type { Page } from '../api/pagination.js';

const BETS = graphql(
  `
    query PlayedBets($openOnly: Boolean!, $after: String) {
      bets(openOnly: $openOnly, first: 100, after: $after) {
        next
        items {
          ...BetFields
        }
      }
    }
  `,
  [BET],
);

const ROUND_BETS = graphql(
  `
    query RoundBets($round: ID!) {
      betsInRound(round: $round) {
        bets {
          ...BetFields
        }
      }
    }
  `,
  [BET],
);

export async function fetchBetPage(openOnly: boolean, after: string | null): Promise<Page<Bet>> {
  return (await request(BETS, { openOnly, after })).bets;
}

/** Returns every bet of each round on the first page, newest first: a page can end in the middle of a round. */
export async function fetchRecentRounds(): Promise<Bet[]> {
  let page = await fetchBetPage(false, null);
  const bets = [...page.items];
  const lastRoundId = bets.at(-1)?.round.id;
  while (page.next && page.items.at(-1)?.round.id === lastRoundId) {
    page = await fetchBetPage(false, page.next);
    bets.push(...page.items.filter(({ round }) => round.id === lastRoundId));
  }
  return bets;
}

/** Newest first. Empty if the round is too large for one response, so that its open bets can still be shown. */
export async function fetchRoundBets(round: string): Promise<Bet[]> {
  try {
    return (await request(ROUND_BETS, { round })).betsInRound?.bets.toReversed() ?? [];
  } catch (error) {
    if (error instanceof ApiError && (error.code === 'TOO_COSTLY' || error.code === 'INVALID_INPUT')) return [];
    throw error;
  }
}
