import { z } from 'zod';
import { MAX_CHIPS, parseInput } from '#core/common';
import { createStepListSchema, findRefusedStep, MAX_SCENARIO_STEPS, type ScenarioPlayer } from '../shared/scenario.js';
import { createScriptedDraws } from '../shared/scripted.js';
import type { Action } from '../shared/table-game.js';
import { craps, type CrapsMove } from './game.js';

const rules = { ...craps.rulesSchema.parse({}), maxStake: MAX_CHIPS, maxBetsPerSeat: MAX_SCENARIO_STEPS };
const opened = craps.createState(rules, { isPrivate: true, stacks: [] });

const dieSchema = z.int().min(1).max(6);
const stepSchema = z.xor(
  [z.object({ bet: z.string(), stake: z.number() }), z.object({ roll: z.tuple([dieSchema, dieSchema]) })],
  'must be either a bet with its stake, or a roll of two dice from 1 to 6',
);
const scenarioSchema = z.object({ steps: createStepListSchema(stepSchema) });

/** A bet that still stands after the last step has returned null. */
export const playCrapsScenario: ScenarioPlayer = (scenario) => {
  const { steps } = parseInput(scenarioSchema, scenario, 'scenario');
  const returned: (number | null)[] = [];
  let state = opened;
  let betsBeforeRound = 0;

  const refused = findRefusedStep(steps, (scripted) => {
    if (!craps.getPendingTurn(rules, state)) [state, betsBeforeRound] = [opened, returned.length];
    const dice = 'roll' in scripted ? scripted.roll : [];
    const action: Action<CrapsMove> =
      'roll' in scripted
        ? { kind: 'timeout' }
        : { kind: 'move', seat: 0, move: { type: 'bet', selection: scripted.bet, stake: scripted.stake } };
    const step = craps.applyAction(rules, state, action, createScriptedDraws(dice.map((die) => die - 1)));
    state = step.state;
    returned.push(...step.stakes.map(() => null));
    for (const payout of step.payouts) returned[betsBeforeRound + payout.position] = payout.returned;
  });
  return refused ?? { returned };
};
