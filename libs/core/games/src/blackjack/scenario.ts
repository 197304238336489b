import { z } from 'zod';
import { MAX_CHIPS, parseInput, Refusal, sumChips } from '#core/common';
import { cardSchema } from '../shared/cards.js';
import { createStepListSchema, findRefusedStep, type ScenarioPlayer } from '../shared/scenario.js';
import { createScriptedCards } from '../shared/scripted.js';
import { blackjack } from './game.js';
import { type BlackjackMove, DECISIONS } from './moves.js';
import { BLACKJACK_FIXED_RULES } from './rules.js';

const rules = { ...blackjack.rulesSchema.parse({}), maxStake: MAX_CHIPS };
const scenarioSchema = z.object({
  stake: z.number(),
  cards: createStepListSchema(cardSchema),
  moves: createStepListSchema(z.string().trim().toLowerCase().pipe(z.enum(DECISIONS))).default([]),
});

export const playBlackjackScenario: ScenarioPlayer = (scenario) => {
  const { stake, cards, moves } = parseInput(scenarioSchema, scenario, 'scenario');
  const source = createScriptedCards(cards, BLACKJACK_FIXED_RULES.decks);
  let state = blackjack.createState(rules, { isPrivate: true, stacks: [] });
  const totals = { staked: 0, returned: 0 };
  const play = (move: BlackjackMove): void => {
    const step = blackjack.applyAction(rules, state, { kind: 'move', seat: 0, move }, source);
    state = step.state;
    totals.staked = sumChips([totals.staked, ...step.stakes.map((taken) => taken.stake)]);
    totals.returned = sumChips([totals.returned, ...step.payouts.map(({ returned }) => returned)]);
  };

  const refused =
    findRefusedStep([{ type: 'bet', stake } as const], play) ?? findRefusedStep(moves, (type) => play({ type }));
  if (refused) return refused;
  if (blackjack.getPendingTurn(rules, state)) throw new Refusal('INVALID_INPUT', 'The moves end before the hand does.');
  return totals;
};
