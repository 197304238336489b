import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { HISTORIES_URL } from './support/histories.js';

const logger = new DefaultLogger('ERROR');
Runtime.install({ logger, telemetryOptions: { logging: { filter: { core: 'ERROR' } } } });

const current = { workflowBundle: { codePath: 'dist/workflow-bundle.js' } };
const savedHistories = readdirSync(HISTORIES_URL).map((name) => ({
  workflowId: name,
  history: JSON.parse(readFileSync(new URL(name, HISTORIES_URL), 'utf8')),
}));
const spinHistory = savedHistories.find(({ workflowId }) => workflowId.startsWith('slots-default-windows')).history;

const bundles = new Map();
async function bundleChangedWorkflow(name) {
  const workflowsPath = join(import.meta.dirname, `support/changed-workflows/${name}.ts`);
  if (!bundles.has(name)) bundles.set(name, await bundleWorkflowCode({ workflowsPath, logger }));
  return { workflowBundle: bundles.get(name) };
}

it('replays every saved history', async () => {
  const results = [];
  for await (const { workflowId, error } of Worker.runReplayHistories(current, savedHistories))
    results.push({ workflowId, error });
  expect(results).toEqual(savedHistories.map(({ workflowId }) => ({ workflowId, error: undefined })));
});

it('has saved histories of every workflow', async () => {
  const recorded = savedHistories.map(
    ({ history }) => history.events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  expect(new Set(recorded)).toEqual(new Set(Object.keys(await import('../apps/worker/src/workflows/index.js'))));
});

it('has 17 events in the history of a fault-free spin', () => {
  expect(spinHistory.events).toHaveLength(17);
});

it('fails on a workflow whose steps were reordered', async () => {
  await expect(Worker.runReplayHistory(await bundleChangedWorkflow('reordered'), spinHistory)).rejects.toThrow(
    /nondeterminism/i,
  );
});

it('fails on that change for a spin that is still in its betting window, too', async () => {
  const running = { events: spinHistory.events.slice(0, 5) };
  await expect(Worker.runReplayHistory(await bundleChangedWorkflow('reordered'), running)).rejects.toThrow(
    /nondeterminism/i,
  );
});

it('passes when the same change is behind patched()', async () => {
  await expect(Worker.runReplayHistory(await bundleChangedWorkflow('patched'), spinHistory)).resolves.toBeUndefined();
});
