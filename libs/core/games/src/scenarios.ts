import { z } from 'zod';
import { createListSchema, parseInput, assertDefined } from '#core/common';
import { computeCommitment, DrawStream, WORD_RANGE } from '#core/fairness';
import { GAME_REGISTRY } from './registry.js';
import type { ScenarioPlayer } from './shared/scenario.js';

/** Both seeds are hashed again for every eight draws. */
const MAX_SEED_LENGTH = 1_024;
const MAX_DRAWS = 100_000;

const streamSchema = z.object({
  serverSeed: z.string().max(MAX_SEED_LENGTH),
  clientSeed: z.string().max(MAX_SEED_LENGTH),
  nonce: z.int().min(0),
  bounds: createListSchema(z.int().min(1).max(WORD_RANGE), MAX_DRAWS),
});

const playStreamScenario: ScenarioPlayer = (scenario) => {
  const { bounds, ...seeds } = parseInput(streamSchema, scenario, 'scenario');
  const stream = new DrawStream(seeds);
  return { commitment: computeCommitment(seeds.serverSeed), values: bounds.map((bound) => stream.nextInt(bound)) };
};

const SCENARIO_PLAYERS: Record<string, ScenarioPlayer> = {
  stream: playStreamScenario,
  ...Object.fromEntries(
    GAME_REGISTRY.flatMap(({ game, playScenario }) => (playScenario ? [[game.id, playScenario]] : [])),
  ),
};

const gameSchema = z.object({
  game: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(Object.keys(SCENARIO_PLAYERS))),
});

/** Plays a scripted round through the real engine of its game. */
export const playScenario: ScenarioPlayer = (scenario) => {
  const { game } = parseInput(gameSchema, scenario, 'scenario');
  return assertDefined(SCENARIO_PLAYERS[game], `scenario player for game=${game}`)(scenario);
};
