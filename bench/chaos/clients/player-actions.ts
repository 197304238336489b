import { ITEMS, ROOMS } from '../casino/seed-data.js';
import { BET_FIELDS, type ObservedBet } from './expected-ledger.js';
import type { Player, Request } from './player.js';

interface PlacedBet extends ObservedBet {
  readonly round: { readonly id: string; readonly commitment: string };
}

type Slip = PlacedBet | { readonly bets: PlacedBet[] };
type PlayerAction = (player: Player) => Promise<unknown>;

const PLACED_BET_FIELDS = `${BET_FIELDS} round { id commitment }`;
const MAX_BETS_PER_SLIP = 24;
const SELECTIONS = ['red', 'black', 'odd', 'even', 'number 0', 'number 17', 'number 36'];

const listSlipBets = (slip: Slip): PlacedBet[] => ('bets' in slip ? slip.bets : [slip]);

async function placeBets(
  player: Player,
  request: Omit<Request<Slip>, 'fields'>,
  fields = `... on Bet { ${PLACED_BET_FIELDS} }`,
): Promise<unknown> {
  const slip = await player.send<Slip>({
    ...request,
    fields,
    getIds: (response) => listSlipBets(response).map(({ id }) => id),
  });
  for (const bet of slip ? listSlipBets(slip) : []) {
    player.expectedLedger.observed.push(bet);
    player.expectedLedger.recordCommitment(bet.round);
    if (bet.status === 'OPEN') player.context.openRounds.set(request.mutation, bet.round.id);
  }
  return slip;
}

function placeSingleBet(player: Player, mutation: string, inputType: string, input: object): Promise<unknown> {
  const stake = player.random.nextIntBetween(1, 50);
  return placeBets(player, { mutation, inputType, input: { ...input, stake }, stakes: [stake] });
}

function placeRouletteSlip(player: Player, room: string): Promise<unknown> {
  const { random } = player;
  const stakes = Array.from({ length: random.nextIntBetween(1, MAX_BETS_PER_SLIP) }, () =>
    random.nextIntBetween(1, 50),
  );
  const input = { room, bets: stakes.map((stake) => ({ stake, selection: random.pick(SELECTIONS) })) };
  const request = { mutation: 'placeRouletteBets', inputType: 'RouletteBetsInput', input, stakes };
  return placeBets(player, request, `... on BetSlip { bets { ${PLACED_BET_FIELDS} } }`);
}

async function betAndCancel(player: Player): Promise<unknown> {
  const input = { room: ROOMS.paced };
  await placeSingleBet(player, 'placeRouletteBet', 'RouletteBetInput', { ...input, selection: 'red' });
  return placeBets(player, {
    mutation: 'cancelRouletteBet',
    inputType: 'CancelRouletteBetInput',
    input,
    isCancel: true,
  });
}

function buyItem(player: Player): Promise<unknown> {
  const { id: item, price } = player.random.pick(ITEMS);
  const input = { item, expectedPrice: price };
  return player.send({
    mutation: 'buyItem',
    inputType: 'BuyItemInput',
    input,
    fields: '... on OwnedItem { paid }',
    item,
  });
}

function transfer(player: Player, mutation: 'deposit' | 'withdraw'): Promise<unknown> {
  const chips = player.random.nextIntBetween(1, 300);
  return player.send<{ id: string }>({
    mutation,
    inputType: 'TransferInput',
    input: { chips },
    fields: '... on Transfer { id }',
    transfer: mutation === 'deposit' ? chips : -chips,
    getIds: ({ id }) => [id],
  });
}

const flipCoin: PlayerAction = (player) =>
  placeSingleBet(player, 'flipCoin', 'FlipCoinInput', {
    room: ROOMS.instant,
    side: player.random.pick(['HEADS', 'TAILS']),
  });

const createSpinAction =
  (room: string): PlayerAction =>
  (player) =>
    placeSingleBet(player, 'spinSlots', 'SpinSlotsInput', { room });

/** The actions that need no seat, with their weights. Those that start a workflow cost the most. */
const PLAYER_ACTIONS: Record<string, [weight: number, action: PlayerAction]> = {
  coin: [16, flipCoin],
  'instant slots': [16, createSpinAction(ROOMS.instant)],
  'instant roulette': [24, (player) => placeRouletteSlip(player, ROOMS.instant)],
  'paced slots': [2, createSpinAction(ROOMS.paced)],
  'paced roulette': [30, (player) => placeRouletteSlip(player, ROOMS.paced)],
  'roulette cancels': [6, betAndCancel],
  buyItem: [2, buyItem],
  deposits: [1, (player) => transfer(player, 'deposit')],
  withdrawals: [1, (player) => transfer(player, 'withdraw')],
};

export const PLAYER_ACTION_NAMES = Object.keys(PLAYER_ACTIONS);

const CHOICES = Object.entries(PLAYER_ACTIONS).flatMap(([name, [weight, action]]) =>
  Array.from({ length: weight }, () => ({ name, action })),
);

export async function runPlayerActions(player: Player): Promise<void> {
  const { context, random } = player;
  await player.waitThinkTime();
  while (context.isRunning) {
    // What has not been seen to work lately is tried more often.
    const untried = CHOICES.filter(({ name }) => !context.acceptedActivities.has(name));
    const { name, action } = random.pick(untried.length > 0 && random.isOneIn(5) ? untried : CHOICES);
    if (await action(player)) context.acceptedActivities.add(name);
    if (random.isOneIn(100)) player.events.switchApi();
    await player.waitThinkTime();
  }
}
