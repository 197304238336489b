import { generateRandomHex, sendCommand } from '../../api/commands.js';
import { BET, type Bet, REFUSAL } from '../../api/fragments.js';
import { graphql } from '../../api/graphql.js';
import type { Wager } from './layout.js';

const PLACE = graphql(
  `
    mutation PlaceRoulette($input: RouletteBetsInput!) {
      result: placeRouletteBets(input: $input) {
        __typename
        ...RefusalFields
        ... on BetSlip {
          bets {
            ...BetFields
          }
        }
      }
    }
  `,
  [BET, REFUSAL],
);

const CANCEL = graphql(
  `
    mutation CancelRoulette($input: CancelRouletteBetInput!) {
      result: cancelRouletteBet(input: $input) {
        __typename
        ...RefusalFields
        ...BetFields
      }
    }
  `,
  [BET, REFUSAL],
);

export async function placeBets(
  room: string,
  wagers: readonly Wager[],
  expectedCommitment: string | undefined,
): Promise<Bet[]> {
  const bets = wagers.map(({ selection, stake }) => ({ selection, stake }));
  return (await sendCommand(PLACE, { room, bets, expectedCommitment, clientSeed: generateRandomHex() })).bets;
}

export const cancelBet = (room: string): Promise<Bet> => sendCommand(CANCEL, { room });
