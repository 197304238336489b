import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { defaultPayloadConverter } from '@temporalio/common';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { waitUntil } from './wait.js';

export const HISTORIES_URL = new URL('../histories/', import.meta.url);

/** The workflow of a paced round, from the bet's reply. */
export const getRoundWorkflow = (casino, game, room, { round }) =>
  casino.temporal.workflow.getHandle(`${game}/${room}/${round.id}`);

const describeIfStarted = (handle) => handle.describe().catch(() => undefined);

export const waitForStart = (handle) => waitUntil(() => describeIfStarted(handle));

export const waitForTimer = (handle) =>
  waitUntil(async () => (await handle.fetchHistory()).events.at(-1).timerStartedEventAttributes);

/** The history of the workflow's latest run, once that has closed. */
export async function waitForFinalHistory(handle, timeoutMs?) {
  await waitUntil(async () => (await describeIfStarted(handle))?.closeTime, timeoutMs);
  return handle.fetchHistory();
}

/** The histories of the workflow's latest run and of all that it continues, oldest first. */
export async function fetchAllRunHistories(casino, workflowId, runId?) {
  const history = await casino.temporal.workflow.getHandle(workflowId, runId).fetchHistory();
  const previousRunId = history.events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
  return previousRunId ? [...(await fetchAllRunHistories(casino, workflowId, previousRunId)), history] : [history];
}

export const listTimers = ({ events }) =>
  events
    .filter((event) => event.timerStartedEventAttributes)
    .map(({ userMetadata, timerStartedEventAttributes: { startToFireTimeout } }) => ({
      name: defaultPayloadConverter.fromPayload(userMetadata.summary),
      seconds: Number(startToFireTimeout.seconds) + startToFireTimeout.nanos / 1e9,
    }));

/** Host names and file paths say nothing about the workflow. */
const omitHostDetails = (key, value) => {
  if (key === 'identity' || key === 'stackTrace') return undefined;
  return value?.kind === 'TASK_QUEUE_KIND_STICKY' ? { ...value, name: 'sticky' } : value;
};

export const serializeHistory = (history) => `${JSON.stringify(JSON.parse(historyToJSON(history), omitHostDetails))}\n`;

/**
 * Under `npm run record-histories`, saves the history of a path through a workflow. Its name comes from its sequence
 * of events, so a changed workflow adds a file and no saved one is ever replaced.
 */
export function recordHistory(path, history) {
  if (!process.env.RECORD_HISTORIES) return;
  const json = serializeHistory(history);
  const shape = JSON.parse(json)
    .events.map(({ eventType }) => eventType)
    .join();
  const file = new URL(`${path}.${createHash('sha256').update(shape).digest('hex').slice(0, 8)}.json`, HISTORIES_URL);
  mkdirSync(HISTORIES_URL, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, json, { flag: 'wx' });
}

/** What Reset in the Temporal UI does. `taskIndex` selects one of the run's workflow tasks: 0 is the first, -1 the last. */
export async function resetWorkflow(casino, handle, taskIndex = 0) {
  const { events } = await handle.fetchHistory();
  await casino.temporal.workflowService.resetWorkflowExecution({
    namespace: 'default',
    workflowExecution: { workflowId: handle.workflowId },
    workflowTaskFinishEventId: events.filter((event) => event.workflowTaskCompletedEventAttributes).at(taskIndex)
      .eventId,
    requestId: randomUUID(),
    reason: 'test',
  });
}
