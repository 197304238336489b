import { setTimeout as sleep } from 'node:timers/promises';
import { assertDefined } from '#core/common';
import type { RunContext } from '../clients/run-context.js';
import type { SeededRandom } from '../seeded-random.js';
import type { Report } from '../report.js';
import { waitUntil } from '../wait.js';
import type { Cluster } from './cluster.js';
import type { ManagedProcess } from './managed-process.js';

const DOWNTIME_MS = 2_000;
const TARGET_MS = 5_000;
const LOAD_REDUCTION_FACTOR = 5;

/** Counts the overdue tasks, and measures the time until none is left. */
async function measureCatchUp(cluster: Cluster, report: Report): Promise<{ overdue: number; elapsedMs: number }> {
  const since = new Date();
  const overdue = async (): Promise<string[]> =>
    (await cluster.sql<{ id: string }>('SELECT workflow_id AS id FROM scheduled_tasks WHERE due_at < $1', since)).map(
      ({ id }) => id,
    );
  const initiallyOverdue = await overdue();
  if (!(await waitUntil(async () => (await overdue()).length === 0))) {
    report.addDiscrepancy(`no worker acts on the deadlines of ${(await overdue()).slice(0, 5).join(', ')}`);
  }
  return { overdue: initiallyOverdue.length, elapsedMs: Date.now() - since.getTime() };
}

/** Kills the only worker, and times the recovery from the moment that a new one is ready. */
async function measureWorkerRestart(
  cluster: Cluster,
  worker: ManagedProcess,
  load: string,
  report: Report,
): Promise<void> {
  await worker.kill();
  await sleep(DOWNTIME_MS);
  await worker.start();
  const { overdue, elapsedMs } = await measureCatchUp(cluster, report);
  report.log(
    `A killed worker came back to ${overdue} overdue deadlines ${load}, and had acted on all in ${elapsedMs} ms (target: ${TARGET_MS})`,
  );
}

/**
 * During play, kills one worker to check that the other survived the faults, and then measures the survivor's
 * restart twice: at the full load, which saturates a small machine, and at a more realistic one.
 */
export async function measureWorkerRecovery(
  cluster: Cluster,
  context: RunContext,
  random: SeededRandom,
): Promise<void> {
  const { report } = context;
  const [first, second] = random.shuffle(cluster.workers);
  await assertDefined(first, 'a worker').kill();
  await measureCatchUp(cluster, report);
  const survivor = assertDefined(second, 'another worker');
  await measureWorkerRestart(cluster, survivor, 'at full load', report);

  const longestPauseMs = 2 * context.thinkMs;
  context.thinkMs *= LOAD_REDUCTION_FACTOR;
  await sleep(longestPauseMs);
  await measureCatchUp(cluster, report);
  await measureWorkerRestart(cluster, survivor, `at 1/${LOAD_REDUCTION_FACTOR} of that load`, report);
}
