import { randomUUID } from 'node:crypto';
import { CasinoClient } from '#clients/sdk';
import { waitUntil } from './wait.js';

export const REFUSAL_FRAGMENT = '... on Refusal { code message retryAt }';
const OUTCOME_FIELDS = `outcome {
  ... on SlotsOutcome { reels } ... on RouletteOutcome { pocket colour } ... on CoinOutcome { side }
}`;
const ROUND_FIELDS = `round {
  id status rulesVersion commitment serverSeed clientSeed nonce closesAt endedAt resultEndsAt renewsAt voidReason
  ${OUTCOME_FIELDS}
}`;
export const BET_FIELDS = `id requestId selection stake status returned placedAt ${ROUND_FIELDS}`;
const TOTALS_FIELDS = 'totals { wagered winningStakes paidBack net }';

/** A caller of the public API. It never retries, so tests see every response. */
export class TestPlayer {
  id;

  constructor(url, token?) {
    this.token = token;
    this.client = new CasinoClient({ url, token, retries: 0 });
  }

  /** The value of the operation's one root field. */
  async request(query, variables?) {
    return Object.values(await this.client.request(query, variables))[0];
  }

  /** Calls a mutation that takes `input`, with a fresh request id unless the input has one. */
  mutate(name, inputType, input, fields) {
    const query = `mutation ($input: ${inputType}!) { ${name}(input: $input) { ${fields} ${REFUSAL_FRAGMENT} } }`;
    return this.request(query, { input: { requestId: randomUUID(), ...input } });
  }

  spin = (input) => this.mutate('spinSlots', 'SpinSlotsInput', { stake: 10, ...input }, `... on Bet { ${BET_FIELDS} }`);

  flip = (input?) =>
    this.mutate('flipCoin', 'FlipCoinInput', { stake: 10, side: 'HEADS', ...input }, `... on Bet { ${BET_FIELDS} }`);

  roulette = (input) =>
    this.mutate(
      'placeRouletteBet',
      'RouletteBetInput',
      { stake: 10, selection: 'red', ...input },
      `... on Bet { ${BET_FIELDS} }`,
    );

  rouletteBets = (input) =>
    this.mutate(
      'placeRouletteBets',
      'RouletteBetsInput',
      input,
      `... on BetSlip { bets { ${BET_FIELDS} } ${TOTALS_FIELDS} }`,
    );

  cancel = (input) => this.mutate('cancelRouletteBet', 'CancelRouletteBetInput', input, `... on Bet { ${BET_FIELDS} }`);

  rotate = (clientSeed = randomUUID(), expectedCommitment?) =>
    this.request(
      `mutation ($input: RotateSeedInput!) { rotateSeed(input: $input) { ${REFUSAL_FRAGMENT}
        ... on Rotation { revealed { serverSeed commitment roundsPlayed } active { commitment nextCommitment nextNonce } }
      } }`,
      { input: { clientSeed, expectedCommitment } },
    );

  getWallet = async () => (await this.request('{ me { wallet { available reserved } } }')).wallet;

  bet = (id) => this.request(`query ($id: ID!) { bet(id: $id) { ${BET_FIELDS} } }`, { id });

  getReceipt = async (id) => (await this.request('query ($id: ID!) { bet(id: $id) { receipt } }', { id })).receipt;

  waitForSettlement = ({ id }) =>
    waitUntil(async () => {
      const bet = await this.bet(id);
      return bet.status !== 'OPEN' && bet;
    });

  getRouletteTable = (room) =>
    this.request(
      `query ($room: ID!) { rouletteTable(room: $room) {
        phase deadline nextCommitment cursor playerCount serverTime ${ROUND_FIELDS} recentRounds { id status ${OUTCOME_FIELDS} }
      } }`,
      { room },
    );

  /** Collects a subscription's events, resuming by cursor if the socket drops. */
  listen(query, variables) {
    const subscription = {
      events: [],
      errors: [],
      first: (matches) => waitUntil(() => subscription.events.find(matches)),
      stop: this.client.subscribe(query, variables, {
        onEvent: (event) => subscription.events.push(event),
        onError: (error) => subscription.errors.push(error),
      }),
    };
    return subscription;
  }

  async subscribeToPlayerEvents(after?) {
    const fields = `cursor kind wallet { available reserved } bets { ${BET_FIELDS} } ${TOTALS_FIELDS}`;
    return this.listen(`subscription ($after: String) { playerEvents(after: $after) { ${fields} } }`, {
      after: after ?? (await this.request('{ me { cursor } }')).cursor,
    });
  }

  async subscribeToRouletteEvents(room, after?) {
    const fields = `cursor at phase deadline nextCommitment ${ROUND_FIELDS}`;
    return this.listen(
      `subscription ($room: ID!, $after: String) { rouletteEvents(room: $room, after: $after) { ${fields} } }`,
      { room, after: after ?? (await this.getRouletteTable(room)).cursor },
    );
  }
}
