import { z } from 'zod';
import { checkStake, parseInput } from '#core/common';
import { findRefusedStep, type ScenarioPlayer } from '../shared/scenario.js';
import { slots, SPIN } from './game.js';
import { REELS } from './paytable.js';

const rules = slots.rulesSchema.parse({});
const symbolSchema = z.enum(rules.paytable.symbols.map(({ name }) => name));
const scenarioSchema = z.object({
  stake: z.number(),
  reels: z.array(z.string().trim().toLowerCase().pipe(symbolSchema)).length(REELS),
});

export const playSlotsScenario: ScenarioPlayer = (scenario) => {
  const { stake, reels } = parseInput(scenarioSchema, scenario, 'scenario');
  return (
    findRefusedStep([stake], checkStake) ?? {
      returned: slots.calculatePayout(rules, { reels }, { selection: SPIN, stake }),
    }
  );
};
