import { z } from 'zod';
import { checkStake, createListSchema, parseInput } from '#core/common';
import { findRefusedStep, type ScenarioPlayer } from '../shared/scenario.js';
import { createScriptedDraws } from '../shared/scripted.js';
import { roulette } from './game.js';

const MAX_BETS = 100_000;

const rules = roulette.rulesSchema.parse({});
const scenarioSchema = z.object({
  bets: createListSchema(z.object({ bet: z.string(), stake: z.number() }), MAX_BETS),
  pocket: z.int().min(0).max(36),
});

export const playRouletteScenario: ScenarioPlayer = (scenario) => {
  const { bets, pocket } = parseInput(scenarioSchema, scenario, 'scenario');
  const outcome = roulette.draw(rules, createScriptedDraws([pocket]));
  const returned: number[] = [];
  const refused = findRefusedStep(bets, ({ bet, stake }) => {
    checkStake(stake);
    returned.push(roulette.calculatePayout(rules, outcome, { selection: roulette.parseSelection(bet), stake }));
  });
  return refused ?? { returned };
};
