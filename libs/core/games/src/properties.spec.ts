import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { Refusal } from '#core/common';
import { DrawStream } from '#core/fairness';
import { type DrawGame } from './shared/draw-game.js';
import { GAMES } from './registry.js';
import { type TableGame } from './shared/table-game.js';
import type { DrawFixture, TableFixture } from './shared/properties.fixture.js';
import { isActionAccepted, anyPlan, anySeeds, type Plan, type PlayedRound, playRound } from './random-round.fixture.js';

const SEED = 20_270_102;
/** Of a longer list of candidate moves, each state tries an evenly spread sample. */
const MOVE_SAMPLE_SIZE = 16;

const roundTripJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const isChips = (amount: number) => Number.isSafeInteger(amount) && amount >= 0;

function testDrawGame(game: DrawGame, fixture: DrawFixture) {
  const rules = game.rulesSchema.parse({});
  const anyWager = fc.record({
    selection: fc.constantFrom(...fixture.selections).map((typed) => game.parseSelection(typed)),
    stake: fc.integer({ min: rules.minStake, max: rules.maxStake }),
  });

  it('gives the same outcome and whole return from the same seeds, stored as JSON or not', async () => {
    const property = fc.property(anySeeds, anyWager, (seeds, wager) => {
      const outcome = game.draw(rules, new DrawStream(seeds));
      const storedRules = game.rulesSchema.parse(roundTripJson(rules));
      const returned = game.calculatePayout(rules, outcome, wager);
      expect(game.draw(storedRules, new DrawStream(seeds))).toEqual(outcome);
      expect(game.calculatePayout(storedRules, roundTripJson(outcome), wager)).toBe(returned);
      expect(isChips(returned)).toBe(true);
    });
    await fc.assert(property, { seed: SEED, numRuns: 300 });
  });

  it('accepts the stored form of its selections, and refuses others', () => {
    for (const stored of fixture.selections.map((typed) => game.parseSelection(typed))) {
      expect(game.parseSelection(stored)).toBe(stored);
      expect(() => game.parseSelection(`${stored} twice`)).toThrow(Refusal);
    }
  });
}

function testTableGame(game: TableGame, fixture: TableFixture) {
  const rules = game.rulesSchema.parse(fixture.rules ?? {});
  const forAllRounds = (numRuns: number, check: (round: PlayedRound, plan: Plan) => void) =>
    fc.assert(
      fc.property(anyPlan, (plan) => check(playRound(game, fixture, rules, plan), plan)),
      { seed: SEED, numRuns },
    );

  it('settles each stake exactly once', async () => {
    let settled = 0;
    await forAllRounds(300, ({ steps }) => {
      const open = new Map<number, number>();
      let taken = 0;
      for (const { stakes, payouts } of steps) {
        for (const { position, stake } of stakes) {
          expect([position, isChips(stake) && stake > 0]).toEqual([taken++, true]);
          open.set(position, stake);
        }
        for (const { position, returned, refunded } of payouts) {
          if (refunded) expect(returned).toBe(open.get(position));
          expect([open.delete(position), isChips(returned)]).toEqual([true, true]);
          settled++;
        }
      }
      expect([...open]).toEqual([]);
    });
    expect(settled).toBeGreaterThan(0);
  });

  it('replays from the same seeds and actions, with everything stored as JSON between steps', async () => {
    await forAllRounds(100, ({ setup, actions, steps }, { seeds }) => {
      const storedRules = game.rulesSchema.parse(roundTripJson(rules));
      let state = game.createState(storedRules, roundTripJson(setup));
      let wordsUsed = 0;
      const replayed = actions.map((action) => {
        const source = new DrawStream(seeds, wordsUsed);
        const step = roundTripJson(game.applyAction(storedRules, roundTripJson(state), roundTripJson(action), source));
        [state, wordsUsed] = [step.state, source.wordsUsed];
        return step;
      });
      expect(replayed).toEqual(steps);
      expect(game.describeResult(game.getPlayerView(rules, state, null))).toMatch(/^.+$/);
    });
  });

  it('accepts a move exactly when it is on offer', async () => {
    const answers = new Set<boolean>();
    await forAllRounds(60, ({ states, seats }, plan) => {
      for (const [index, state] of states.entries()) {
        for (const seat of seats) {
          const view = game.getPlayerView(rules, state, { seat, available: plan.available });
          const candidates = fixture.listCandidateMoves(view);
          const stride = Math.ceil(candidates.length / MOVE_SAMPLE_SIZE);
          for (const move of candidates.filter((_move, moveIndex) => (moveIndex + index + plan.setup) % stride === 0)) {
            const accepted = isActionAccepted(game, rules, state, { kind: 'move', seat, move }, plan);
            if (accepted !== fixture.isOffered(view, move)) {
              throw new Error(`Offer and answer differ: ${JSON.stringify({ seat, move, accepted, view })}`);
            }
            answers.add(accepted);
          }
        }
      }
    });
    expect(answers).toEqual(new Set([true, false]));
  });

  // An engine receives draws and never seeds, so only its state could leak hidden information.
  it('shows the same view whatever is hidden from the viewer', async () => {
    let alteredCount = 0;
    await forAllRounds(60, ({ states, seats }, { available }) => {
      for (const state of states) {
        for (const seat of [null, ...seats]) {
          const viewer = seat === null ? null : { seat, available };
          const alteredState = fixture.alterHiddenState(state, seat);
          if (JSON.stringify(alteredState) === JSON.stringify(state)) continue;
          alteredCount++;
          expect(JSON.stringify(game.getPlayerView(rules, alteredState, viewer))).toBe(
            JSON.stringify(game.getPlayerView(rules, state, viewer)),
          );
        }
      }
    });
    expect(alteredCount).toBeGreaterThan(0);
  });
}

for (const game of GAMES) {
  const { fixture } = await import(`./${game.id.replaceAll('_', '-')}/properties.fixture.js`);
  describe(game.id, () => {
    if (game.shape === 'draw') testDrawGame(game, fixture);
    else testTableGame(game, fixture);
  });
}
