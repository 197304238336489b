import { createHash } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { verifyReceipt } from '#core/verifier';
import { useSharedCasino } from '../support/casino.js';
import {
  CARD_PATTERN,
  expectToVerify,
  HOLDEM_PLAY_FIELDS,
  HOUR_MS,
  joinTable,
  openTable,
  readOperatorVisibleText,
} from '../support/tables.js';
import { expireDeadline, readTableSecrets, TestSeat, sendWakeSignal } from '../support/tables.js';
import { waitUntil } from '../support/wait.js';

const LONG_TIMEOUTS = { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS, maxBuyIn: 1_000 };

const casino = useSharedCasino();

const listVisibleSeats = ({ play }) => play.players.filter(({ hole }) => hole).map(({ seat }) => seat);

/** Seat 0 has the first button. */
async function seatPlayers(buyIns, rules?) {
  const room = await casino.createRoom({ holdem: { ...LONG_TIMEOUTS, ...rules } });
  const seats = [await openTable(casino, 'Holdem', { room, buyIn: buyIns[0] })];
  for (const buyIn of buyIns.slice(1)) seats.push(await joinTable(casino, seats[0], { buyIn }));
  return { room, seats, deal: () => expireDeadline(casino, seats[0]) };
}

async function playMove(seat, move, input?) {
  await seat.refresh();
  expect(await seat.play(move, input)).toHaveProperty('id');
  return seat.view;
}

const listHands = async ({ player }) =>
  (
    await player.request(
      `{ holdemHands { items { seat receipt round { serverSeed } players { player { id } } ${HOLDEM_PLAY_FIELDS} } } }`,
    )
  ).items;
const waitForRevealedHand = (seat) =>
  waitUntil(async () => (await listHands(seat)).find(({ round }) => round.serverSeed));

it('plays a hand with a side pot while the worker is dead, and returns the stack of a player who vanishes', async () => {
  const { room, seats, deal } = await seatPlayers([40, 100, 200]);
  const [ada, ben, cy] = seats;
  await deal();
  await casino.worker.kill();
  await playMove(ada, 'RAISE', { to: 40 });
  await playMove(ben, 'RAISE', { to: 100 });
  const { play, round } = await playMove(cy, 'CALL');

  expect(round.status).toBe('SETTLED');
  expect(play.pots).toMatchObject([
    { chips: 120, eligibleSeats: [1, 2, 0] },
    { chips: 120, eligibleSeats: [1, 2] },
  ]);
  const getStack = (number) => play.players.find(({ seat }) => seat === number).stack;
  expect(cy.view.wallet).toEqual({ available: 800, reserved: getStack(2) });

  // Cy sends no further request. The button moves to Ben, so Ada is the big blind.
  if (getStack(0) === 0) await ada.topUp(40);
  if (getStack(1) === 0) await ben.topUp(40);
  await casino.createRoom({ holdem: { ...LONG_TIMEOUTS, sitOutLimitMs: 300 } }, { id: room });
  await casino.startWorker();
  expect((await deal()).play.button).toBe(1);
  await playMove(ben, 'FOLD');
  expect((await expireDeadline(casino, ada)).play.events.at(-1)).toEqual({ seat: 2, type: 'FOLD', cause: 'TIMEOUT' });
  await ada.waitForView((view) => view.seats.length === 2);
  expect(await cy.player.getWallet()).toEqual({ available: 800 + getStack(2) - 1, reserved: 0 });
});

it('shows a hole card to its owner alone, and a folded one to nobody until the table empties', async () => {
  const { room, seats, deal } = await seatPlayers([100, 100, 100]);
  const [ada, ben, cy] = seats;
  const visitor = new TestSeat(casino.visitor, 'Holdem', ada.id);
  const subscription = await Promise.all([ada, ben, cy, visitor].map((seat) => seat.listen()));
  await deal();
  const { state, serverSeed } = await readTableSecrets(casino, ada);
  const adasCards = state.players.find(({ seat }) => seat === 0).hole;
  const text = await readOperatorVisibleText(casino, 'holdem', room, ada);
  expect(text).not.toMatch(CARD_PATTERN);
  expect(text).not.toContain(serverSeed);

  await playMove(ada, 'FOLD');
  await playMove(ben, 'RAISE', { to: 10 });
  const { cursor } = await playMove(cy, 'FOLD');
  await Promise.all(subscription.map((listener) => listener.first((event) => event.cursor === cursor)));
  expect(subscription.map(({ events }) => [...new Set(events.flatMap(listVisibleSeats))])).toEqual([[0], [1], [2], []]);

  await ada.leave();
  const nextOccupant = await joinTable(casino, ada, { buyIn: 40, seat: 0 });
  const nextOccupantSubscription = await nextOccupant.listen(`${ada.id}.0`);
  await nextOccupantSubscription.first((event) => event.cursor === nextOccupant.view.cursor);
  expect([nextOccupant.view, ...nextOccupantSubscription.events].flatMap(listVisibleSeats)).toEqual([]);
  const [adasHand] = await listHands(ada);
  expect(adasHand.play.players.filter(({ hole }) => hole)).toMatchObject([{ seat: 0, hole: adasCards }]);
  const others = JSON.stringify([
    await listHands(ben),
    await listHands(nextOccupant),
    await readOperatorVisibleText(casino, 'holdem', room, ben),
  ]);
  for (const secret of [serverSeed, ...adasCards.flatMap((card) => [`"${card}"`, `"${card}\\"`])]) {
    expect(others).not.toContain(secret);
  }

  await Promise.all([ben, cy, nextOccupant].map((seat) => seat.leave()));
  for (const seat of seats) expectToVerify((await listHands(seat))[0].receipt);
  const [{ receipt }] = await listHands(ada);
  expect(receipt).toMatchObject({ serverSeed, bets: [] });
  receipt.play.ownView.players.at(-1).hole.reverse();
  expect(verifyReceipt(receipt).verdict).toBe('FAILED');
});

it("mixes the seats' latest seeds in dealing order, and reveals a hand a day later", async () => {
  const { room, seats, deal } = await seatPlayers([100, 100]);
  const [ada, ben] = seats;
  await ada.send('setHoldemSeed', 'HoldemSeedInput', { clientSeed: 'from Ada' });
  const { nextCommitment } = await ben.send('setHoldemSeed', 'HoldemSeedInput', { clientSeed: 'from Ben' });
  await deal();
  await playMove(ada, 'FOLD');
  await casino.sql(
    `UPDATE pending_seed_reveals SET ended_at = ended_at - interval '1 day' WHERE table_id = $1`,
    ada.id,
  );
  await deal();
  await playMove(ben, 'FOLD');
  await casino.sql(
    `UPDATE game_tables SET oldest_unrevealed_at = oldest_unrevealed_at - interval '1 day' WHERE id = $1`,
    ada.id,
  );
  await sendWakeSignal(casino, `holdem/${room}/${ada.id}`);

  const { receipt } = await waitForRevealedHand(ada);
  expectToVerify(receipt);
  const clientSeed = createHash('sha256').update('["from Ben","from Ada"]').digest('hex');
  expect(receipt).toMatchObject({ commitment: nextCommitment, clientSeed });
  expect((await listHands(ada))[0].round.serverSeed).toBeNull();
});

it('keeps buy-ins and top-ups within the limits and between hands, and gives a player one seat', async () => {
  const { seats, deal } = await seatPlayers([100, 100], { maxBuyIn: 200 });
  const [ada, ben] = seats;
  const late = new TestSeat(await casino.createGuest(), 'Holdem', ada.id);
  for (const buyIn of [39, 201]) expect(await late.join({ buyIn })).toMatchObject({ code: 'STAKE_OUT_OF_RANGE' });
  expect(await ada.join({ buyIn: 40 })).toMatchObject({ code: 'ALREADY_SEATED' });
  expect(await ada.topUp(101)).toMatchObject({ code: 'STAKE_OUT_OF_RANGE' });
  await Promise.all([ada.topUp(30, { requestId: 'more' }), ada.topUp(30, { requestId: 'more' }), ada.topUp(20)]);
  expect(await ada.player.getWallet()).toEqual({ available: 850, reserved: 150 });

  expect((await ben.sitOut(true)).deadline).toBeNull();
  expect((await ben.sitOut(false)).deadline).not.toBeNull();
  await deal();
  expect(await ada.topUp(1)).toMatchObject({ code: 'ROUND_IN_PROGRESS' });
  expect(await ada.play('RAISE')).toMatchObject({ code: 'INVALID_INPUT' });
  expect((await late.join({ buyIn: 40 })).play.players).toHaveLength(2);
  expect(await late.play('FOLD')).toMatchObject({ code: 'NOT_YOUR_TURN' });
});

it('keeps an all-in live when its player leaves, and releases the stack with the hand', async () => {
  const { seats, deal } = await seatPlayers([50, 100]);
  const [ada, ben] = seats;
  await deal();
  await playMove(ada, 'RAISE', { to: 50 });
  expect(await ada.leave()).toMatchObject({ wallet: { available: 950, reserved: 50 } });
  expect(await ada.join({ buyIn: 40 })).toMatchObject({ code: 'ALREADY_SEATED' });
  const end = await playMove(ben, 'CALL');
  expect(listVisibleSeats(end)).toEqual([1, 0]);
  expect(await ada.player.getWallet()).toEqual({ available: 950 + end.play.players[1].stack, reserved: 0 });
});

it('counts a hand, and brings Mister Green to a player who loses everything in it', async () => {
  const { seats, deal } = await seatPlayers([1_000, 1_000]);
  let end;
  do {
    const first = (await deal()).seatToAct;
    await playMove(seats[first], 'RAISE', { to: 1_000 });
    end = await playMove(seats[1 - first], 'CALL');
  } while (end.play.pots[0].winners.length > 1);
  const loser = seats[1 - end.play.pots[0].winners[0].seat];
  expect(await loser.player.getWallet()).toEqual({ available: 20, reserved: 0 });
  expect((await loser.player.request('{ me { statistics { game losses } } }')).statistics).toEqual([
    { game: 'holdem', losses: 1 },
  ]);
  expect(await loser.sitOut(false)).toMatchObject({ code: 'NOT_ON_OFFER' });
});

it('holds buy-ins to the loss limit, and deals nothing to a player on a break', async () => {
  const { seats, deal } = await seatPlayers([100, 100, 100]);
  const [ada, ben] = seats;
  await ada.player.request('mutation { setDailyLossLimit(chips: 120) { __typename } }');
  expect(await ada.topUp(21)).toMatchObject({ code: 'LOSS_LIMIT_REACHED' });
  await ben.player.request('mutation { takeBreak(hours: 1) { __typename } }');
  const view = await deal();
  expect(view.play.players.map(({ seat }) => seat)).toEqual([2, 0]);
  expect(view.seats[1].status).toBe('SITTING_OUT');
  expect(await ben.sitOut(false)).toMatchObject({ code: 'ON_A_BREAK' });
  expect((await ben.leave()).wallet).toEqual({ available: 1_000, reserved: 0 });
});

it('gives back what was put into a voided hand, and every stack of a closed table', async () => {
  const { seats, deal } = await seatPlayers([100, 150]);
  const [ada, ben] = seats;
  await deal();
  const { round } = await playMove(ada, 'RAISE', { to: 60 });
  await casino.runCli(['rounds', 'void', round.id, '--reason', 'A misdeal']);
  expect(await ben.refresh()).toMatchObject({
    round: { status: 'VOIDED' },
    offer: null,
    seats: [{ stack: 100 }, { stack: 150 }],
  });

  await deal();
  await playMove(ben, 'RAISE', { to: 150 });
  expect((await casino.runCli(['tables', 'close', ada.id, '--reason', 'Closing time'])).exitCode).toBe(0);
  for (const { player } of seats) expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  expect(await ada.join({ buyIn: 40 })).toMatchObject({ code: 'TABLE_CLOSED' });
  const hands = await listHands(ada);
  expect(hands.map(({ receipt }) => receipt.voidReason)).toEqual(['Closing time', 'A misdeal']);
  for (const { receipt } of hands) expectToVerify(receipt);
});
