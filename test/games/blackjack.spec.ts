import { expect, it } from '@jest/globals';
import { verifyReceipt } from '#core/verifier';
import { useSharedCasino } from '../support/casino.js';
import {
  CARD_PATTERN,
  expectToVerify,
  HOUR_MS,
  joinTable,
  openTable,
  readOperatorVisibleText,
} from '../support/tables.js';
import { expireDeadline, readTableSecrets, TestSeat } from '../support/tables.js';
import { runConcurrently } from '../support/wait.js';

const LONG_TIMEOUTS = { bettingWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS };

const casino = useSharedCasino();

const calculateNet = (bets) => bets.reduce((sum, { stake, returned }) => sum + returned - stake, 0);

async function openSharedTable() {
  const room = await casino.createRoom({ blackjack: LONG_TIMEOUTS });
  const ada = await openTable(casino, 'Blackjack', { room, isPrivate: false });
  return { room, ada, ben: await joinTable(casino, ada) };
}

/** Deals shared rounds until both seats have a decision to make, Ada first. */
async function dealToBoth(ada, ben) {
  for (;;) {
    await Promise.all([ada.bet(), ben.bet()]);
    const { play, seatToAct } = await expireDeadline(casino, ada);
    if (play.phase === 'PLAYING' && seatToAct === 0 && play.hands[1].total < 21) return ben.refresh();
    while (ada.view.round.status === 'OPEN') await expireDeadline(casino, ada);
  }
}

it('plays private hands with every move, and their receipts verify after a rotation', async () => {
  const seat = await openTable(casino, 'Blackjack', {});
  expect(seat.view.offers).toEqual([{ move: 'BET', minStake: 1, maxStake: 100 }]);
  const played = [];
  for (const move of ['HIT', 'DOUBLE', 'SURRENDER', 'SPLIT', 'INSURE']) {
    const { wallet } = await seat.dealUntil(move, { stake: 2 });
    await seat.play(move);
    const end = await seat.standUntilSettled();
    expect(end.wallet).toEqual({ available: wallet.available + 2 + calculateNet(end.myBets), reserved: 0 });
    expect(end).toMatchObject({ deadline: null, play: { phase: 'OVER' }, offers: [{ move: 'BET' }] });
    played.push(end);
  }
  expect(await seat.player.getWallet()).toEqual(seat.view.wallet);
  expect(await seat.refresh()).toEqual({ ...played.at(-1), change: null });

  const [{ id }] = played[1].myBets;
  expect(verifyReceipt(await seat.player.getReceipt(id)).verdict).toBe('UNREVEALED');
  await seat.player.rotate();
  for (const { myBets } of played) expectToVerify(await seat.player.getReceipt(myBets[0].id));
  const query =
    'query ($id: ID!) { bet(id: $id) { round { outcome { ... on BlackjackOutcome { dealer { cards } } } } } }';
  expect((await seat.player.request(query, { id })).round.outcome.dealer.cards).toEqual(played[1].play.dealer.cards);

  const forgeries = [
    (receipt) => receipt.bets[0].returned++,
    (receipt) => receipt.bets.pop(),
    (receipt) => (receipt.play.actions[1].move.type = 'stand'),
    (receipt) => receipt.play.actions.pop(),
    (receipt) => receipt.play.actions.push({ kind: 'timeout' }),
    (receipt) => receipt.play.actions.unshift({ kind: 'unseen_bet' }),
    (receipt) => receipt.outcome.dealer.cards.push('As'),
    (receipt) => (receipt.status = 'VOIDED'),
    (receipt) => receipt.nonce++,
  ];
  for (const forge of forgeries) {
    const receipt = await seat.player.getReceipt(id);
    forge(receipt);
    expect([String(forge), verifyReceipt(receipt).verdict]).toEqual([String(forge), 'FAILED']);
  }
});

it('pays once for ten simultaneous stands, and answers a repeat as it did the first time', async () => {
  const seat = await openTable(casino, 'Blackjack', {});
  const { revision, wallet } = await seat.dealUntil('STAND');
  const responses = await runConcurrently(10, (index) => seat.play('STAND', { revision, requestId: `stand-${index}` }));
  const winner = responses.findIndex(({ id }) => id);
  expect(responses.filter(({ code }) => code === 'STALE_REVISION')).toHaveLength(9);
  expect(await seat.player.getWallet()).toEqual({
    available: wallet.available + 10 + calculateNet(responses[winner].myBets),
    reserved: 0,
  });

  const requestId = `stand-${winner}`;
  const next = await seat.bet({ requestId: 'next' });
  expect(await seat.play('STAND', { revision, requestId })).toEqual(responses[winner]);
  expect(await seat.play('HIT', { revision, requestId })).toMatchObject({ code: 'REQUEST_ID_REUSED' });
  expect(await seat.player.request('{ betsByRequest(requestId: "next") { bets { id } } }')).toEqual({
    bets: [{ id: next.myBets[0].id }],
  });
});

it('lets a move that races its time-out take effect once or not at all', async () => {
  const room = await casino.createRoom({ blackjack: { privateTurnTimeoutMs: HOUR_MS } });
  await runConcurrently(6, async (index) => {
    const seat = await openTable(casino, 'Blackjack', { room });
    const { revision, round } = await seat.dealUntil('DOUBLE');
    const expireTurn = () => expireDeadline(casino, seat, { wait: false }).catch(() => undefined);
    if (index === 0) await expireTurn();
    const [response] = await Promise.all([seat.play('DOUBLE', { revision }), expireTurn()]);
    const { myBets } = await seat.waitForView((view) => view.round.status === 'SETTLED');

    const actions = await casino.sql('SELECT action FROM round_actions WHERE round_id = $1 ORDER BY number', round.id);
    expect(actions.map(({ action }) => action.kind)).toEqual(['move', response.code ? 'timeout' : 'move']);
    expect(myBets).toHaveLength(response.code ? 1 : 2);
    if (index === 0 || response.code) expect(['TURN_EXPIRED', 'STALE_REVISION']).toContain(response.code);
  });
});

it('refuses a double without the chips, and a rotation in mid-hand, and the hand goes on', async () => {
  const room = await casino.createRoom({ blackjack: { maxStake: 10_000 } });
  let seat;
  do {
    seat = await openTable(casino, 'Blackjack', { room });
    await seat.bet({ stake: 600 });
  } while (!seat.offers('STAND'));
  const before = await seat.refresh();

  expect(seat.offers('DOUBLE')).toBe(false);
  expect(await seat.play('DOUBLE')).toMatchObject({ code: 'INSUFFICIENT_CHIPS' });
  expect(await seat.player.rotate()).toMatchObject({ code: 'ROUND_IN_PROGRESS' });
  expect(await seat.bet()).toMatchObject({ code: 'BETTING_CLOSED' });
  expect(await seat.refresh()).toEqual(before);
  expect((await seat.play('STAND')).round.status).toBe('SETTLED');
});

it('deals a shared table in turn, from everyone’s seeds', async () => {
  const { ada, ben } = await openSharedTable();
  const visitorSubscription = await new TestSeat(casino.visitor, 'Blackjack', ada.id).listen();
  const { nextCommitment } = ben.view;
  expect(await ben.bet({ expectedCommitment: '0'.repeat(64) })).toMatchObject({ code: 'COMMITMENT_CHANGED' });
  expect((await ben.bet({ expectedCommitment: nextCommitment })).round.commitment).toBe(nextCommitment);
  expect(await ben.play('TAKE_DOWN')).toMatchObject({ round: { status: 'EMPTY' }, wallet: { available: 1_000 } });

  await dealToBoth(ada, ben);
  expect(ben.view.offers).toEqual([]);
  expect(await ben.play('STAND')).toMatchObject({ code: 'NOT_YOUR_TURN' });
  await ada.play('STAND');
  expect(await ben.play('STAND')).toMatchObject({ code: 'STALE_REVISION' });
  await ben.refresh();
  const end = await ben.play('STAND');

  await visitorSubscription.first(({ cursor }) => cursor === end.cursor);
  expect(visitorSubscription.events.at(-1)).toMatchObject({ play: end.play, round: end.round });
  expect(
    visitorSubscription.events.filter(({ offers, myBets, wallet }) => offers.length || myBets.length || wallet),
  ).toEqual([]);
  const numbers = visitorSubscription.events.map(({ cursor }) => Number(cursor.split('.')[1]));
  expect(numbers).toEqual(numbers.map((_, index) => numbers[0] + index));
  for (const seat of [ada, ben]) expectToVerify(await seat.player.getReceipt((await seat.refresh()).myBets[0].id));
});

it('shows the face-down card and the seed to nobody', async () => {
  const { room, ada, ben } = await openSharedTable();
  const subscription = await ada.listen();
  const { round, cursor, play, myBets } = await dealToBoth(ada, ben);
  await subscription.first((event) => event.cursor === cursor);
  const { state, serverSeed } = await readTableSecrets(casino, ada);

  expect(play.dealer).toEqual({ cards: state.dealer.slice(0, 1), hasHiddenCard: true });
  const seen = [...ada.answers, ...ben.answers, ...subscription.events].filter((view) => view.round?.id === round.id);
  expect(seen.filter((view) => view.play.dealer.cards.length > 1)).toEqual([]);
  expect(JSON.stringify(seen)).not.toContain(serverSeed);
  const others = [
    await readOperatorVisibleText(casino, 'blackjack', room, ada),
    JSON.stringify(await ben.player.getReceipt(myBets[0].id)),
  ];
  expect(others.join()).not.toMatch(CARD_PATTERN);
  expect(others.join()).not.toContain(serverSeed);

  // An old event still shows the table as it was, and not what has been turned over since.
  await ada.play('STAND');
  await expireDeadline(casino, ada);
  const replayed = await ada.listen(`${ada.id}.0`);
  expect(await replayed.first((event) => event.cursor === cursor)).toEqual(
    subscription.events.find((event) => event.cursor === cursor),
  );
});

it('keeps the seat of a player who leaves until their hand is paid', async () => {
  const { ada, ben } = await openSharedTable();
  await dealToBoth(ada, ben);
  expect((await ben.leave()).seats[1].status).toBe('LEAVING');
  expect(await new TestSeat(await casino.createGuest(), 'Blackjack', ada.id).join({ seat: 1 })).toMatchObject({
    code: 'TABLE_FULL',
  });
  expect(await ada.play('STAND')).toMatchObject({ round: { status: 'SETTLED' }, seats: [{ number: 0 }] });
  expect((await ben.player.getWallet()).reserved).toBe(0);
});

it('plays out a player who never returns, by its own timers', async () => {
  const room = await casino.createRoom({
    blackjack: { bettingWindowMs: 200, turnTimeoutMs: 200, privateTurnTimeoutMs: 200 },
  });
  for (const isPrivate of [true, false]) {
    const seat = await openTable(casino, 'Blackjack', { room, isPrivate });
    await seat.bet();
    expect((await seat.waitForView(({ round }) => round.status === 'SETTLED')).wallet.reserved).toBe(0);
  }
});
