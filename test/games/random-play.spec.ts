import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { useSharedCasino } from '../support/casino.js';
import { expectToVerify, HOUR_MS, TestSeat } from '../support/tables.js';
import { runConcurrently, waitUntil } from '../support/wait.js';

const PLAYER_COUNT = 4;
const STEP_COUNT = 120;

const casino = useSharedCasino();

/** So short that the table's timers race the players. */
const RULES = {
  Blackjack: { seats: 3, bettingWindowMs: 80, turnTimeoutMs: 200 },
  Craps: { seats: 3, bettingWindowMs: 80 },
  Holdem: { seats: 3, dealWindowMs: 30, turnTimeoutMs: 300, sitOutLimitMs: HOUR_MS },
};

const pick = (items, randomValue) => items[randomValue % items.length];

/** Each makes one of the moves in the seat's last view, which may be stale by now. */
const MOVES = {
  Blackjack(seat, randomValue) {
    const offer = pick(seat.view.offers, randomValue);
    if (!offer) return seat.refresh();
    return offer.move === 'BET' ? seat.bet({ stake: 1 + (randomValue % 9) }) : seat.play(offer.move);
  },
  Craps(seat, randomValue) {
    const [offer, openBet] = [pick(seat.view.offers, randomValue), pick(seat.view.play.bets, randomValue)];
    if (openBet && randomValue % 4 === 0) return seat.takeDown(openBet.position);
    return offer ? seat.bet({ selection: offer.selection, stake: offer.minStake }) : seat.refresh();
  },
  Holdem(seat, randomValue) {
    const { offer, seats, mySeat } = seat.view;
    const own = seats.find(({ number }) => number === mySeat);
    if (own.status === 'SITTING_OUT') return own.stack === 0 ? seat.topUp(40) : seat.sitOut(false);
    if (!offer) return seat.refresh();
    const move = pick(offer.moves, randomValue);
    return seat.play(move, move === 'RAISE' && { to: randomValue % 5 === 0 ? offer.maxRaiseTo : offer.minRaiseTo });
  },
};

async function playStep(seat, randomValue) {
  if (seat.view.mySeat === null) return seat.join(seat.game === 'Holdem' && { buyIn: 40 + (randomValue % 30) });
  return randomValue % 23 === 0 ? seat.leave() : MOVES[seat.game](seat, randomValue);
}

async function listReceipts({ game, player }) {
  const list = game === 'Holdem' ? 'holdemHands' : 'bets';
  return (await player.request(`{ ${list}(first: 100) { items { receipt } } }`)).items.map(({ receipt }) => receipt);
}

it.each(Object.keys(RULES))(
  '%s: players who come, go and race the timers strand no chip, and every event and receipt holds',
  async (game) => {
    const room = await casino.createRoom({ [game.toLowerCase()]: RULES[game] });
    const [{ id }] = await casino.visitor.request(`{ ${game.toLowerCase()}Tables(room: "${room}") { id } }`);
    const seats = await runConcurrently(PLAYER_COUNT, async () => new TestSeat(await casino.createGuest(), game, id));
    const subscriptions = await Promise.all(seats.map((seat) => seat.listen()));
    const randomValues = await fc.sample(fc.noBias(fc.nat(1e6)), { seed: 7, numRuns: PLAYER_COUNT * STEP_COUNT });

    await runConcurrently(PLAYER_COUNT, async (index) => {
      const seat = seats[index];
      for (const randomValue of randomValues.slice(index * STEP_COUNT, (index + 1) * STEP_COUNT)) {
        if ((await playStep(seat, randomValue)).code) await seat.refresh();
      }
      await seat.leave();
    });
    const { cursor } = await seats[0].waitForView((view) => view.seats.length === 0);
    await waitUntil(
      async () => (await casino.sql('SELECT FROM scheduled_tasks WHERE subject_id = $1', id)).length === 0,
    );

    let receiptCount = 0;
    for (const [index, seat] of seats.entries()) {
      expect((await seat.player.getWallet()).reserved).toBe(0);
      // A reply is made from the stored state and an event from a replay, and the two must agree.
      await subscriptions[index].first((event) => event.cursor === cursor);
      const events = new Map(subscriptions[index].events.map((event) => [event.cursor, event]));
      for (const reply of seat.answers.filter(({ change }) => change)) expect(events.get(reply.cursor)).toEqual(reply);
      const receipts = await listReceipts(seat);
      receipts.forEach(expectToVerify);
      receiptCount += receipts.length;
    }
    expect(receiptCount).toBeGreaterThan(0);
  },
);
