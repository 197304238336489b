import type { z } from 'zod';
import { createListSchema, Refusal, type RefusalCode } from '#core/common';

/** A step can take time in proportion to the steps before it. */
export const MAX_SCENARIO_STEPS = 10_000;

export const createStepListSchema = <Step>(stepSchema: z.ZodType<Step>): z.ZodType<Step[]> =>
  createListSchema(stepSchema, MAX_SCENARIO_STEPS);

/** Plays one scripted round of `croupier simulate`. Throws a Refusal if the scenario itself is malformed. */
export type ScenarioPlayer = (scenario: unknown) => object;

export interface RefusedStep {
  readonly refused: number;
  readonly code: RefusalCode;
  readonly message: string;
}

/** Plays the steps in order, and reports the first that the game refuses. */
export function findRefusedStep<T>(steps: readonly T[], play: (step: T) => void): RefusedStep | null {
  for (const [index, step] of steps.entries()) {
    try {
      play(step);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'INVALID_INPUT') throw error;
      return { refused: index, code: error.code, message: error.message };
    }
  }
  return null;
}
