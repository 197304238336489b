import { spawnSync } from 'node:child_process';

/** Runs a step of the set-up. Standard input and output belong to the command that comes after, so it gets neither. */
export function runStep(step, program, args) {
  console.error(`${step}...`);
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new Error(`${step} failed${error ? `: ${error.message}` : '; the cause is above.'}`);
}
