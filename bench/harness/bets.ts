import { randomUUID } from 'node:crypto';
import type { Guest, GraphqlClient } from './graphql-client.js';

export const REFUSAL = '... on Refusal { code message }';

const BET = `... on Bet { id status stake returned } ${REFUSAL}`;
const buildMutation = (name: string, type: string, fields = BET): string =>
  `mutation ($input: ${type}!) { result: ${name}(input: $input) { ${fields} } }`;

const FLIP = buildMutation('flipCoin', 'FlipCoinInput');
const SPIN = buildMutation('spinSlots', 'SpinSlotsInput');
const ROULETTE = buildMutation(
  'placeRouletteBet',
  'RouletteBetInput',
  `... on Bet { id status stake returned round { closesAt } } ${REFUSAL}`,
);

export const STAKE = 10;

export const PLAYERS = 1_000;
export const BUSY_LOAD = { connections: 64, seconds: 10 };

export function flipCoin(client: GraphqlClient, { token }: Guest): Promise<unknown> {
  return client.request(token, FLIP, { input: { side: 'HEADS', stake: STAKE, requestId: randomUUID() } });
}

export function spinSlots(client: GraphqlClient, { token }: Guest, room: string): Promise<unknown> {
  return client.request(token, SPIN, { input: { room, stake: STAKE, requestId: randomUUID() } });
}

export function placeRouletteBet(
  client: GraphqlClient,
  { token }: Guest,
  room: string,
  selection: string,
): Promise<{ round: { closesAt: string } }> {
  return client.request(token, ROULETTE, { input: { room, selection, stake: STAKE, requestId: randomUUID() } });
}

/** Coin flips and express spins in turn. */
export function placeInstantBet(client: GraphqlClient, guest: Guest, turn: number): Promise<unknown> {
  return turn % 2 === 0 ? flipCoin(client, guest) : spinSlots(client, guest, 'express');
}
