import { expect, it } from '@jest/globals';
import { assert } from '#core/common';
import { sortInDealingOrder, getNextButton } from '../shared/seat-order.js';
import { holdem } from './game.js';

const HANDS = 100_000;
const MAX_ACTIONS = 300;
const rules = holdem.rulesSchema.parse({ smallBlind: 2, bigBlind: 5, minBuyIn: 5 });

/** Xorshift, because hashing every choice would cost more than the hands do. */
let rngState = 2_463_534_242;
const source = {
  nextInt(bound) {
    rngState ^= rngState << 13;
    rngState ^= rngState >>> 17;
    rngState ^= rngState << 5;
    return (rngState >>> 0) % bound;
  },
};
const isOneIn = (chances) => source.nextInt(chances) === 0;
const pickItem = (items) => items[source.nextInt(items.length)];
const sum = (items, getAmount) => items.reduce((total, item) => total + getAmount(item), 0);

function chooseAction(state, seat, dealtIn) {
  if (isOneIn(15)) return { kind: 'leave', seat: pickItem(dealtIn).seat };
  if (seat === null || isOneIn(20)) return { kind: 'timeout' };
  const { moves, minRaiseTo, maxRaiseTo } = holdem.getPlayerView(rules, state, { seat, available: 0 }).offer;
  const type = (isOneIn(3) ? moves[1] : pickItem(moves)).toLowerCase();
  if (type !== 'raise') return { kind: 'move', seat, move: { type } };
  const to = pickItem([minRaiseTo, maxRaiseTo, minRaiseTo + source.nextInt(maxRaiseTo - minRaiseTo + 1)]);
  return { kind: 'move', seat, move: { type, to } };
}

function playHand(dealtIn) {
  let step = { state: holdem.createState(rules, { isPrivate: false, stacks: dealtIn }), stakes: [], payouts: [] };
  for (let actions = 0; actions < MAX_ACTIONS; actions++) {
    const pendingTurn = holdem.getPendingTurn(rules, step.state);
    if (!pendingTurn) return step;
    assert(step.stakes.length + step.payouts.length === 0, 'chips move only in the last step');
    const action = chooseAction(step.state, pendingTurn.seat, dealtIn);
    if (action.kind === 'leave') dealtIn.find(({ seat }) => seat === action.seat).hasLeft = true;
    step = holdem.applyAction(rules, step.state, action, source);
  }
  throw new Error(`The hand exceeded MAX_ACTIONS: ${JSON.stringify(step.state)}`);
}

function settleHand(dealtIn, { stakes, payouts }, view) {
  assert(stakes.length === payouts.length, 'every stake has one payout');
  for (const { seat, stake, position } of stakes) {
    const player = dealtIn.find((candidate) => candidate.seat === seat);
    const { returned } = payouts[position];
    assert(stake >= 1 && stake <= player.chips && returned % 1 === 0, 'a stake comes out of the stack');
    const covered = sum(stakes, (other) => (other.stake < stake ? other.stake : stake));
    assert(returned <= covered, 'nobody wins more from a player than they staked themselves');
    player.chips += returned - stake;
  }
  for (const { seat, stack, status, won, hole, putIn, uncalled } of view.players) {
    assert(stack === dealtIn.find((player) => player.seat === seat).chips, 'the view shows the settled stack');
    assert(status !== 'FOLDED' || (won === 0 && hole === null), 'a folded hand wins and shows nothing');
    assert(sum(view.events, (e) => (e.seat === seat ? e.chips : 0)) === putIn + uncalled, 'the betting adds up');
  }
  for (const pot of view.pots) {
    assert(pot.chips > 0 && sum(pot.winners, ({ chips }) => chips) === pot.chips, 'every pot is won in full');
  }
}

it("conserves every chip over 100,000 hands of hold'em, and always terminates", () => {
  const seen = { hands: 0, sidePots: 0, splitPots: 0, timeouts: 0, departures: 0, abandonedBets: 0, shortBlinds: 0 };
  const tableSizes = new Set();
  let seated = [];
  let button = null;
  let chipsBroughtIn = 0;
  while (seen.hands < HANDS) {
    for (let arrivals = source.nextInt(isOneIn(10) ? 16 : 4); arrivals > 0; arrivals--) {
      const seat = source.nextInt(rules.seats);
      if (seated.some((player) => player.seat === seat)) continue;
      const chips = 1 + source.nextInt(pickItem([10, 60, 200]));
      seated.push({ seat, chips, hasLeft: false });
      chipsBroughtIn += chips;
    }
    if (seated.length < 2) continue;

    button = getNextButton(seated, button);
    const dealtIn = sortInDealingOrder(seated, button);
    const last = playHand(dealtIn);
    const view = holdem.getPlayerView(rules, last.state, null);
    settleHand(dealtIn, last, view);
    chipsBroughtIn -= sum(seated, ({ chips, hasLeft }) => (hasLeft ? chips : 0));
    seated = seated.filter(({ chips, hasLeft }) => chips > 0 && !hasLeft);
    assert(
      sum(seated, ({ chips }) => chips) === chipsBroughtIn,
      'the stacks hold what was brought in and not taken out',
    );

    tableSizes.add(dealtIn.length);
    seen.hands += view.pots.length > 0;
    seen.sidePots += view.pots.length > 1;
    seen.splitPots += view.pots.some(({ winners }) => winners.length > 1);
    seen.timeouts += view.events.some(({ cause }) => cause === 'TIMEOUT');
    seen.departures += view.events.some(({ cause }) => cause === 'LEAVE');
    seen.abandonedBets += view.events.some(({ type, cause }) => type === 'CALL' && cause === 'RULE');
    seen.shortBlinds += view.events.some(({ type, to }) => type === 'BIG_BLIND' && to < rules.bigBlind);
  }
  expect([...tableSizes].sort()).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  expect(Object.entries(seen).filter(([, hands]) => hands < 20)).toEqual([]);
}, 180_000);
