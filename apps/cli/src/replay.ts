import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, type ReplayHistoriesIterable, Runtime, Worker } from '@temporalio/worker';
import { TemporalConfig } from '#platform/scheduler';
import { casinoSettings, findCasino } from '#operations/local-servers';
import { loadSettings } from '#platform/config';
import { readText } from './input.js';
import { sanitizeText } from './output.js';

const WORKFLOW_BUNDLE_PATH = join(import.meta.dirname, '../../../workflow-bundle.js');
/** Temporal limits a history to 50 MB of protobuf, and its JSON form is larger. */
const MAX_HISTORY_LENGTH = 128_000_000;

async function* readHistoryFiles(files: readonly string[]): ReplayHistoriesIterable {
  for (const file of files) {
    const json = await readText(file, MAX_HISTORY_LENGTH);
    try {
      yield { workflowId: file, history: JSON.parse(json) as object };
    } catch (cause) {
      throw new Error(`${file} is not a history in JSON: ${(cause as Error).message}`, { cause });
    }
  }
}

async function* fetchRunningHistories(): ReplayHistoriesIterable {
  const TEMPORAL_ADDRESS = loadSettings(casinoSettings).TEMPORAL_ADDRESS ?? (await findCasino()).temporalAddress;
  const { connection: options, namespace, taskQueue } = new TemporalConfig({ ...process.env, TEMPORAL_ADDRESS });
  const connection = await Connection.connect(options);
  try {
    const query = `ExecutionStatus = 'Running' AND TaskQueue = ${JSON.stringify(taskQueue)}`;
    yield* new Client({ connection, namespace }).workflow.list({ query }).intoHistories();
  } finally {
    await connection.close();
  }
}

export async function replayHistories(files: string[]): Promise<void> {
  Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging: { filter: { core: 'ERROR' } } } });
  const histories = files.length > 0 ? readHistoryFiles(files) : fetchRunningHistories();
  const counts = { replayed: 0, failed: 0 };
  const options = { workflowBundle: { codePath: WORKFLOW_BUNDLE_PATH } };
  for await (const { workflowId, error } of Worker.runReplayHistories(options, histories)) {
    counts[error ? 'failed' : 'replayed']++;
    console.log(sanitizeText(error ? `FAILED ${workflowId}: ${error.message}` : `ok ${workflowId}`));
  }
  console.log(`${counts.replayed} replayed, ${counts.failed} did not.`);
  if (counts.failed > 0) process.exitCode = 1;
}
