import { CasinoStack } from './casino-stack.js';
import { acquireResource, stopResource } from './worker-resources.js';

/** The invariant checks scan the whole database after each test, so a limit on reuse keeps their total cost linear. */
const MAX_FILES_PER_STACK = 6;

let currentKey;
let fileCount = 0;

/** This worker's stack. The previous one is stopped if its `options` differ. */
export async function acquireStack(options) {
  const key = JSON.stringify(options);
  if (key !== currentKey) await discardStack();
  currentKey = key;
  fileCount++;
  return acquireResource('casino', () => new CasinoStack().start(options));
}

/** Keeps `stack` for the next file, with only its API and worker, if it is `reusable` and both still run. */
export async function releaseStack(stack, reusable) {
  const mainProcesses = [stack.api, stack.worker].filter(Boolean);
  await stack.killProcesses({ except: mainProcesses });
  stack.logs.length = 0;
  const isIntact = stack.processes.size === mainProcesses.length;
  if (!reusable || !isIntact || fileCount >= MAX_FILES_PER_STACK) await discardStack();
}

function discardStack() {
  currentKey = undefined;
  fileCount = 0;
  return stopResource('casino');
}
