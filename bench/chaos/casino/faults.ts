import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import type { SeededRandom } from '../seeded-random.js';
import type { Report } from '../report.js';
import { HANG_TIMEOUT_MS } from '../wait.js';
import type { Cluster } from './cluster.js';
import type { ManagedProcess } from './managed-process.js';

/** Past the 5 s for which a frozen process may keep its locks. */
export const MAX_FREEZE_MS = 7_000;

interface Fault {
  readonly title: string;
  readonly managedProcess: ManagedProcess;
  /** Resolves when the process has recovered. */
  readonly inject: () => Promise<unknown>;
}

const CASINO_CONNECTIONS = `FROM pg_stat_activity WHERE application_name LIKE 'croupier%'`;

function kill(managedProcess: ManagedProcess, downMs: number, whileDown?: () => Promise<void>): Fault {
  const inject = async (): Promise<void> => {
    await managedProcess.kill();
    await Promise.all([whileDown?.(), sleep(downMs)]);
    await managedProcess.start();
  };
  return { title: `SIGKILL ${managedProcess.name} for ${downMs} ms`, managedProcess, inject };
}

function freeze(managedProcess: ManagedProcess, frozenMs: number): Fault {
  return {
    title: `SIGSTOP ${managedProcess.name} for ${frozenMs} ms`,
    managedProcess,
    inject: () => managedProcess.freeze(() => sleep(frozenMs)),
  };
}

function cutConnections(cluster: Cluster): Fault {
  const inject = (): Promise<unknown> => cluster.sql(`SELECT pg_terminate_backend(pid) ${CASINO_CONNECTIONS}`);
  return { title: 'Cut every database connection', managedProcess: cluster.postgres, inject };
}

/** PostgreSQL answers this by ending every session and recovering from its log, without itself exiting. */
function killBackend(cluster: Cluster): Fault {
  const inject = async (): Promise<void> => {
    const backends = await cluster.sql<{ pid: number }>(`SELECT pid ${CASINO_CONNECTIONS} ORDER BY state`);
    await cluster.postgres.killChild((pids) => backends.find(({ pid }) => pids.includes(pid))?.pid);
    await sleep(200);
    await pRetry(() => cluster.sql('SELECT'), {
      retries: Infinity,
      maxRetryTime: HANG_TIMEOUT_MS,
      minTimeout: 100,
      factor: 1,
    });
  };
  return { title: "SIGKILL one of PostgreSQL's backends", managedProcess: cluster.postgres, inject };
}

/** Every kind of fault, once. */
function createFaultSet(cluster: Cluster, random: SeededRandom): Fault[] {
  const { postgres, temporal, apis, workers } = cluster;
  return random.shuffle([
    ...[random.pick(apis), random.pick(workers), temporal, postgres].map((managedProcess) =>
      kill(managedProcess, random.nextIntBetween(0, 1_000)),
    ),
    ...[random.pick(apis), random.pick(workers)].map((managedProcess) =>
      freeze(managedProcess, random.nextIntBetween(500, MAX_FREEZE_MS)),
    ),
    ...[temporal, postgres].map((managedProcess) => freeze(managedProcess, random.nextIntBetween(300, 4_000))),
    cutConnections(cluster),
    killBackend(cluster),
  ]);
}

function createSchedule(cluster: Cluster, random: SeededRandom, count: number): Fault[] {
  if (count === 0) return [];
  const faults: Fault[] = [];
  while (faults.length < count) faults.push(...createFaultSet(cluster, random));
  const wipe = {
    ...kill(cluster.temporal, 0, () => cluster.wipeTemporal()),
    title: 'SIGKILL Temporal, and wipe its data',
  };
  return faults.slice(0, count - 1).toSpliced(random.nextIntBetween(0, count - 1), 0, wipe);
}

/** Faults on different processes overlap. Those on one process run in sequence, so a slow machine skips none. */
export async function injectFaults(
  cluster: Cluster,
  random: SeededRandom,
  { faults, seconds }: { faults: number; seconds: number },
  report: Report,
): Promise<void> {
  const intervalMs = Math.ceil((seconds * 1_000) / faults);
  const latest = new Map<ManagedProcess, Promise<unknown>>();
  const injections = createSchedule(cluster, random, faults).map(({ title, managedProcess, inject }, index) => {
    const turn = Promise.all([
      latest.get(managedProcess),
      sleep(index * intervalMs + random.nextIntBetween(0, intervalMs)),
    ]).then(() => {
      report.log(`Fault ${++report.counts.faults}: ${title}`);
      return inject();
    });
    latest.set(managedProcess, turn);
    return turn;
  });
  await Promise.all([...injections, sleep(seconds * 1_000)]);
}
