import { z } from 'zod';
import { createListSchema, MAX_CHIPS, parseInput, quoteText, Refusal, splitWords } from '#core/common';
import { cardSchema } from '../shared/cards.js';
import { createStepListSchema, findRefusedStep, type ScenarioPlayer } from '../shared/scenario.js';
import { createScriptedCards } from '../shared/scripted.js';
import { holdem } from './game.js';
import { MIN_PLAYERS, MAX_PLAYERS } from './rules.js';
import { type HoldemMove, getStack } from './state.js';

const standardRules = holdem.rulesSchema.parse({});
const amountSchema = z.int().min(1);
const scenarioSchema = z
  .object({
    blinds: z.tuple([amountSchema, amountSchema]).refine(([small, big]) => small <= big, 'must be small, then big'),
    stacks: z
      .array(amountSchema)
      .min(MIN_PLAYERS)
      .max(MAX_PLAYERS)
      .refine((stacks) => stacks.reduce((a, b) => a + b, 0) <= MAX_CHIPS, `must add up to at most ${MAX_CHIPS}`),
    holes: createListSchema(z.tuple([cardSchema, cardSchema]), MAX_PLAYERS),
    board: createListSchema(cardSchema, 5).default([]),
    moves: createStepListSchema(z.string()),
  })
  .refine(({ stacks, holes }) => stacks.length === holes.length, { path: ['holes'], error: 'must be one per stack' });

function parseMove(text: string): HoldemMove {
  const typed = splitWords(text).join(' ');
  if (typed === 'fold' || typed === 'check' || typed === 'call') return { type: typed };
  const amount = /^(?:bet|raise|raise to) (\d+)$/.exec(typed)?.[1];
  if (amount) return { type: 'raise', to: Number(amount) };
  throw new Refusal(
    'NOT_ON_OFFER',
    `${quoteText(text)} is not fold, check, call, or raise with a whole number of chips.`,
  );
}

export const playHoldemScenario: ScenarioPlayer = (scenario) => {
  const { blinds, stacks, holes, board, moves } = parseInput(scenarioSchema, scenario, 'scenario');
  const rules = { ...standardRules, smallBlind: blinds[0], bigBlind: blinds[1] };
  const source = createScriptedCards(
    [...holes.map(([first]) => first), ...holes.map(([, second]) => second), ...board],
    1,
  );
  const opened = holdem.createState(rules, {
    isPrivate: false,
    stacks: stacks.map((chips, seat) => ({ seat, chips })),
  });
  let { state } = holdem.applyAction(rules, opened, { kind: 'timeout' }, source);
  const refused = findRefusedStep(moves, (text) => {
    state = holdem.applyAction(
      rules,
      state,
      { kind: 'move', seat: state.turn ?? 0, move: parseMove(text) },
      source,
    ).state;
  });
  if (refused) return refused;
  if (state.turn !== null)
    throw new Refusal('INVALID_INPUT', `The moves run out with seat ${state.turn} still to act.`);
  return { stacks: state.players.map(getStack) };
};
