import { expect, it } from '@jest/globals';
import { DrawStream } from '#core/fairness';
import { craps } from '#core/games';
import { replayRound } from '#core/verifier';
import { CHECKPOINT_INTERVAL, RoundReplay } from './round-replay.js';

const SEEDS = { serverSeed: 'server', clientSeed: 'client', nonce: 0 };
const RULES = craps.rulesSchema.parse({});
const SETUP = { isPrivate: false, stacks: [] };

/** Bets and take-downs, and then the rolls that end the round. */
function createActions(betCount) {
  const createMove = (move) => ({ playerId: 'ada', action: { kind: 'move', seat: 0, move } });
  const actions = [createMove({ type: 'bet', selection: 'pass', stake: 10 })];
  for (let position = 1; position < betCount; position++) {
    actions.push(createMove({ type: 'bet', selection: 'dont_pass', stake: 10 }));
    actions.push(createMove({ type: 'take_down', position }));
  }
  while (!replayPrefix(actions).state.isOver) actions.push({ playerId: null, action: { kind: 'timeout' } });
  return actions;
}

const replayPrefix = (actions, actionCount = Infinity) =>
  replayRound(
    craps,
    RULES,
    { setup: SETUP, actions: actions.slice(0, actionCount).map(({ action }) => action) },
    new DrawStream(SEEDS),
  );

it("agrees with the verifier's replay after every action, and shows no other player's bets", () => {
  const actions = createActions(20);
  const round = new RoundReplay({ game: craps, rules: RULES, isPrivate: false, dealtSeats: [] });
  for (const action of actions) round.appendActions([action], SEEDS);
  for (let actionCount = 0; actionCount <= actions.length; actionCount++) {
    const expected = replayPrefix(actions, actionCount);
    const { state, bets } = round.getReplayedRound(actionCount, 'ada');
    expect(state).toEqual(expected.state);
    expect(expected.bets.map((bet) => ({ ...bet, playerId: 'ada' }))).toMatchObject(bets);
    expect(round.getReplayedRound(actionCount, 'ben').bets).toEqual([]);
  }
});

it('takes a number of engine steps that is linear in the number of events', () => {
  let stepCount = 0;
  const game = { ...craps, applyAction: (...args) => (stepCount++, craps.applyAction(...args)) };
  const actions = createActions(1_000);
  const round = new RoundReplay({ game, rules: RULES, isPrivate: false, dealtSeats: [] });
  round.appendActions(actions, SEEDS);
  actions.forEach((_action, index) => round.getReplayedRound(index + 1, null));
  expect(stepCount).toBeGreaterThanOrEqual(actions.length);
  expect(stepCount).toBeLessThan(actions.length * CHECKPOINT_INTERVAL);
});
