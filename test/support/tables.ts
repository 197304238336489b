import { expect } from '@jest/globals';
import { verifyReceipt } from '#core/verifier';
import { fetchAllRunHistories } from './histories.js';
import { waitUntil } from './wait.js';

export const HOUR_MS = 3_600_000;

const TABLE_FIELDS = `id isClosed mode change revision deadline seatToAct nextCommitment mySeat cursor rulesVersion
  seats { number status stack player { id name } } round { id status commitment serverSeed voidReason }
  myBets { id position selection stake status returned } wallet { available reserved }`;

export const HOLDEM_PLAY_FIELDS = `play { phase button board pot pots { chips eligibleSeats winners { seat chips } }
  players { seat status stack putIn won hole } events { seat type cause } }`;

const GAME_FIELDS = {
  Blackjack: `offers { move minStake maxStake }
    play { phase dealer { cards hasHiddenCard } hands { seat cards total stake result returned } }`,
  Craps: `offers { selection minStake maxStake }
    play { phase point rollCount rolls { dice } canRoll bets { position selection stake canTakeDown } }`,
  VideoPoker: 'offer { canDraw bet { minStake maxStake } } play { phase firstCards cards held hand returned }',
  Holdem: `offer { moves toCall minRaiseTo maxRaiseTo } ${HOLDEM_PLAY_FIELDS}`,
};

/** One player's, or visitor's, seat at one table. `view` is the last view received. */
export class TestSeat {
  view;
  /** Every response received. */
  answers = [];

  constructor(player, game, id?) {
    Object.assign(this, { player, game, id });
    this.prefix = game[0].toLowerCase() + game.slice(1);
    this.fields = `${TABLE_FIELDS} ${GAME_FIELDS[game]}`;
  }

  recordResponse(response) {
    this.answers.push(response);
    if (response?.id) Object.assign(this, { view: response, id: response.id });
    return response;
  }

  async call(name, inputType, input) {
    return this.recordResponse(
      await this.player.mutate(name, inputType, input, `... on ${this.game}Table { ${this.fields} }`),
    );
  }

  send = (name, inputType, input?) => this.call(name, inputType, { table: this.id, ...input });

  sendMove = (name, inputType, input) => this.send(name, inputType, { revision: this.view.revision, ...input });

  open(input) {
    const own = this.game === 'Holdem' || this.game === 'VideoPoker' ? this.game : '';
    return this.call(`open${this.game}Table`, `Open${own}TableInput`, input);
  }

  join = (input?) =>
    this.send(`join${this.game}Table`, this.game === 'Holdem' ? 'JoinHoldemTableInput' : 'JoinTableInput', input);

  leave = (input?) => this.send(`leave${this.game}Table`, 'TableInput', input);

  bet = (input?) =>
    this.send(`bet${this.game}`, this.game === 'Craps' ? 'CrapsBetInput' : 'TableBetInput', { stake: 10, ...input });

  play = (move, input?) => this.sendMove(`play${this.game}`, `${this.game}MoveInput`, { move, ...input });

  roll = (input?) => this.sendMove('rollCraps', 'TurnInput', input);

  refresh = async () =>
    this.recordResponse(
      await this.player.request(`query ($id: ID!) { ${this.prefix}Table(id: $id) { ${this.fields} } }`, {
        id: this.id,
      }),
    );

  waitForView = (matches) => waitUntil(async () => matches(await this.refresh()) && this.view);

  async listen(after?) {
    return this.player.listen(
      `subscription ($table: ID!, $after: String) { ${this.prefix}Events(table: $table, after: $after) { ${this.fields} } }`,
      { table: this.id, after: after ?? (await this.refresh()).cursor },
    );
  }

  topUp = (chips, input?) => this.send('topUpHoldem', 'TopUpHoldemInput', { chips, ...input });

  sitOut = (isSittingOut) => this.send('sitOutHoldem', 'SitOutHoldemInput', { isSittingOut });

  takeDown = (position) => this.send('takeDownCrapsBet', 'TakeDownCrapsBetInput', { position });

  offers = (move) => this.view.offers.some((offer) => offer.move === move);

  /** Blackjack: declines and stands until the round is over. */
  async standUntilSettled() {
    while (this.view.round.status === 'OPEN') await this.play(this.offers('DECLINE') ? 'DECLINE' : 'STAND');
    return this.view;
  }

  /** Blackjack at a private table: plays hands until one is dealt that offers this move. */
  async dealUntil(move, input?) {
    while ((await this.bet(input)) && !this.offers(move)) await this.standUntilSettled();
    return this.view;
  }

  /** Craps at a private table. */
  async rollToAPoint() {
    while (!this.view.play.point) {
      if (this.view.round?.status !== 'OPEN') await this.bet({ selection: 'pass' });
      await this.roll();
    }
    return this.view;
  }
}

/** A new guest, at a new table. */
export async function openTable(casino, game, input) {
  const seat = new TestSeat(await casino.createGuest(), game);
  expect(await seat.open(input)).toHaveProperty('id');
  return seat;
}

/** A new guest, at this seat's table. */
export async function joinTable(casino, { game, id }, input?) {
  const seat = new TestSeat(await casino.createGuest('Ben'), game, id);
  expect(await seat.join(input)).toHaveProperty('id');
  return seat;
}

/** Brings a table's deadline forward to now, as if its window had run out, and waits for the table to act. */
export async function expireDeadline(casino, seat, { wait = true } = {}) {
  const [{ game, room_id, last_event }] = await casino.sql(
    `UPDATE game_tables SET deadline = now() - interval '1 ms' WHERE id = $1 AND deadline IS NOT NULL RETURNING *`,
    seat.id,
  );
  await sendWakeSignal(casino, `${game}/${room_id}/${seat.id}`);
  if (wait) await seat.waitForView(({ cursor }) => cursor !== `${seat.id}.${last_event}`);
  return seat.view;
}

export const sendWakeSignal = (casino, workflowId) =>
  waitUntil(() =>
    casino.temporal.workflow
      .getHandle(workflowId)
      .signal('wake')
      .then(
        () => true,
        () => false,
      ),
  );

export function expectToVerify(receipt) {
  const { verdict, checks } = verifyReceipt(receipt);
  expect({ verdict, failed: checks.filter(({ passed }) => !passed) }).toEqual({ verdict: 'VERIFIED', failed: [] });
}

/** The payloads of a workflow's histories, decoded, with the rest of them. */
export async function readHistoryText(casino, workflowId) {
  const texts = [];
  const collect = (part) => {
    if (part instanceof Uint8Array) texts.push(Buffer.from(part).toString());
    else if (typeof part === 'string') texts.push(part);
    else if (part && typeof part === 'object') Object.values(part).forEach(collect);
  };
  collect(await fetchAllRunHistories(casino, workflowId));
  return texts.join('\n');
}

/** Everything that an operator, an export or a log reader gets to see of a running round. */
export async function readOperatorVisibleText(casino, game, room, { id, view }) {
  const shown = await casino.runCli(['rounds', 'show', view.round.id, '--json']);
  expect(JSON.parse(shown.stdout)).toMatchObject({ id: view.round.id, workflowId: `${game}/${room}/${id}` });
  const rows = await casino.sql(
    `SELECT payload::text AS text FROM events WHERE stream = $1
     UNION ALL SELECT action::text FROM round_actions UNION ALL SELECT fingerprint || result::text FROM idempotency_keys`,
    id,
  );
  const history = await readHistoryText(casino, `${game}/${room}/${id}`);
  expect(history).toContain('waitMs');
  return [shown.stdout, history, ...casino.logs, ...rows.map(({ text }) => text)].join('\n');
}

export const CARD_PATTERN = /"[2-9TJQKA][dhsc]\\?"/;

export async function readTableSecrets(casino, { id }) {
  const [{ round_state, server_seed }] = await casino.sql(
    `SELECT round_state, server_seed FROM game_tables JOIN rounds ON rounds.id = round_id JOIN seeds ON seeds.id = seed_id
     WHERE game_tables.id = $1`,
    id,
  );
  return { state: round_state.state, serverSeed: server_seed };
}
