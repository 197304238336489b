import { Connection } from '@temporalio/client';
import { GAME_ATTRIBUTE, isInvalidArgument, ROOM_ATTRIBUTE, TemporalConfig } from '#platform/scheduler';
import { findCasino } from '#operations/local-servers';
import {
  runCheck,
  fail,
  type CheckResult,
  ok,
  skipChecks,
  TIMEOUT_MS,
  type CheckOutcome,
  warn,
} from './check-result.js';

/** An idle worker polls every minute, and Temporal lists a dead one for five minutes. */
const MAX_POLL_AGE_SECONDS = 90;

async function callTemporal(
  check: (connection: Connection, settings: TemporalConfig) => Promise<CheckOutcome>,
): Promise<CheckOutcome> {
  const settings = new TemporalConfig({ ...process.env, TEMPORAL_ADDRESS: (await findCasino()).temporalAddress });
  const connection = Connection.lazy(settings.connection);
  try {
    return await connection.withDeadline(Date.now() + TIMEOUT_MS, () => check(connection, settings));
  } finally {
    await connection.close();
  }
}

async function checkNamespace({ workflowService }: Connection, settings: TemporalConfig): Promise<CheckOutcome> {
  const { namespace, connection } = settings;
  await workflowService.describeNamespace({ namespace });
  return ok(`Namespace ${namespace} answers at ${connection.address}${connection.tls ? ', over TLS' : ''}.`);
}

async function checkPollers({ workflowService }: Connection, settings: TemporalConfig): Promise<CheckOutcome> {
  const { namespace, taskQueue: name } = settings;
  const { pollers } = await workflowService.describeTaskQueue({ namespace, taskQueue: { name } });
  const ages = pollers.map(({ lastAccessTime }) => Date.now() / 1_000 - Number(lastAccessTime?.seconds ?? 0));
  const age = Math.max(Math.round(Math.min(...ages)), 0);
  return age <= MAX_POLL_AGE_SECONDS
    ? ok(`Queue ${name} was polled ${age} s ago.`)
    : fail(`No worker polls queue ${name}. Start one with the same TEMPORAL_NAMESPACE and CROUPIER_TASK_QUEUE.`);
}

/** Probes with a visibility query, because Temporal Cloud refuses OperatorService calls. */
async function checkSearchAttributes({ workflowService }: Connection, settings: TemporalConfig): Promise<CheckOutcome> {
  const { namespace } = settings;
  const names = [ROOM_ATTRIBUTE.name, GAME_ATTRIBUTE.name];
  const missingNames: string[] = [];
  for (const name of names) {
    try {
      await workflowService.countWorkflowExecutions({ namespace, query: `${name} = 'croupier-doctor'` });
    } catch (error) {
      if (!isInvalidArgument(error)) return warn(`Cannot query ${name}: ${(error as Error).message}`);
      missingNames.push(name);
    }
  }
  if (missingNames.length === 0) return ok(`${names.join(' and ')} are registered.`);
  return warn(
    `Namespace ${namespace} lacks ${missingNames.join(' and ')}, of type Keyword. ` +
      'Rounds run, but the Temporal UI cannot filter them by room or game until both are added.',
  );
}

export async function checkTemporal(): Promise<CheckResult[]> {
  const advice = 'Check TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE, and the TLS and API key settings.';
  const temporal = await runCheck('Temporal', advice, () => callTemporal(checkNamespace));
  if (temporal.status !== 'ok') return [temporal, ...skipChecks('Needs Temporal.', 'Worker', 'Search attributes')];
  return [
    temporal,
    await runCheck('Worker', advice, () => callTemporal(checkPollers)),
    await runCheck('Search attributes', advice, () => callTemporal(checkSearchAttributes)),
  ];
}
