import { z } from 'zod';
import { MAX_CHIPS, parseInput } from '#core/common';
import { cardSchema } from '../shared/cards.js';
import { createStepListSchema, findRefusedStep, type ScenarioPlayer } from '../shared/scenario.js';
import { createScriptedCards } from '../shared/scripted.js';
import { videoPoker } from './game.js';
import { holdSchema, type VideoPokerMove } from './state.js';

const rules = { ...videoPoker.rulesSchema.parse({}), maxStake: MAX_CHIPS };
const scenarioSchema = z.object({ stake: z.number(), cards: createStepListSchema(cardSchema), hold: holdSchema });

export const playVideoPokerScenario: ScenarioPlayer = (scenario) => {
  const { stake, cards, hold } = parseInput(scenarioSchema, scenario, 'scenario');
  const source = createScriptedCards(cards, 1);
  const moves: VideoPokerMove[] = [
    { type: 'bet', stake },
    { type: 'draw', hold },
  ];
  let state = videoPoker.createState(rules, { isPrivate: true, stacks: [] });
  const refused = findRefusedStep(moves, (move) => {
    state = videoPoker.applyAction(rules, state, { kind: 'move', seat: 0, move }, source).state;
  });
  return refused ?? { returned: state.returned };
};
