import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import { spinSlots, STAKE } from '../harness/bets.js';
import { type Guest, GraphqlClient } from '../harness/graphql-client.js';
import { getPercentile, pick, runWithConcurrency, roundTo } from '../harness/load.js';
import { RateSearch } from '../harness/rate-search.js';
import { createSpinner, type SpinLatency, type Spinner } from '../harness/spinner.js';
import { BenchmarkEnvironment } from '../harness/benchmark-environment.js';
import { SPIN_PACE } from '../baseline-workflow/pace.js';

const PLAYER_COUNT = 800;
const ROOM = 'brisk';
const TRIAL_SECONDS = 15;
const WARM_UP_RATE = 10;
const MAX_RESULT_DELAY_MS = 1_000;

const BASELINE_SPIN = `mutation ($requestId: String!) {
  result: baselineSpin(room: "${ROOM}", stake: ${STAKE}, requestId: $requestId)
}`;

const DESIGNS = {
  croupier: {
    programs: ['api', 'worker'],
    timerCount: 2,
    placeSpin: (client: GraphqlClient, guest: Guest) => spinSlots(client, guest, ROOM),
  },
  baseline: {
    programs: ['baselineWorkflowApi', 'baselineWorkflowWorker'],
    timerCount: 3,
    placeSpin: (client: GraphqlClient, { token }: Guest) =>
      client.request(token, BASELINE_SPIN, { requestId: randomUUID() }),
  },
} as const;

interface Trial {
  readonly isSustained: boolean;
  readonly skippedTimerCount: number;
  readonly mutationP99Ms: number;
  /** From the end of the betting window, as the player counts it, to the pushed result. */
  readonly resultP99Ms: number;
  readonly medianEvents: number;
  readonly mostEvents: number;
}

/** An open loop: spins start on a schedule, whatever became of the earlier ones. */
function runSpins(rate: number, spinners: readonly Spinner[]): Promise<SpinLatency[]> {
  const idleSpinners = [...spinners];
  const spins = Array.from({ length: Math.round(rate * TRIAL_SECONDS) }, async (_, index) => {
    await sleep((index * 1_000) / rate);
    const spinner = pick(idleSpinners.splice(0, 1));
    return spinner().finally(() => idleSpinners.push(spinner));
  });
  return Promise.all(spins);
}

/** Waits until all `workflowCount` workflows have completed, and counts the events and fired timers of each. */
async function readHistories(
  address: string,
  startedAt: Date,
  workflowCount: number,
): Promise<{ eventCount: number; timerCount: number }[]> {
  const connection = await Connection.connect({ address });
  const { workflow } = new Client({ connection });
  const query = `ExecutionStatus = 'Completed' AND StartTime >= '${startedAt.toISOString()}'`;
  const deadline = Date.now() + 120_000;
  while ((await workflow.count(query)).count < workflowCount) {
    if (Date.now() > deadline) throw new Error(`Fewer than ${workflowCount} spin workflows completed`);
    await sleep(250);
  }
  const executions = await Array.fromAsync(workflow.list({ query }));
  const histories: { eventCount: number; timerCount: number }[] = [];
  await runWithConcurrency(executions.length, 8, async (index) => {
    const events = (await workflow.getHandle(pick(executions, index).workflowId).fetchHistory()).events ?? [];
    const timerCount = events.filter((event) => event.timerFiredEventAttributes).length;
    histories.push({ eventCount: events.length, timerCount });
  });
  await connection.close();
  return histories;
}

/** Starts and warms up one design, and returns the function that runs a trial of it. */
async function startDesign(
  environment: BenchmarkEnvironment,
  name: keyof typeof DESIGNS,
): Promise<(rate: number) => Promise<Trial>> {
  const { programs, timerCount, placeSpin } = DESIGNS[name];
  const [api] = await Promise.all([environment.start(programs[0]), environment.start(programs[1])]);
  await environment.createRoom(ROOM, { slots: { pace: SPIN_PACE } });
  const client = new GraphqlClient(api.url);
  const guests = await client.signIn(PLAYER_COUNT);
  const spinners: Spinner[] = [];
  await runWithConcurrency(PLAYER_COUNT, 16, async (index) => {
    spinners.push(await createSpinner(client, pick(guests, index), (guest) => placeSpin(client, guest)));
  });
  await runSpins(WARM_UP_RATE, spinners);

  return async (rate) => {
    const startedAt = new Date();
    const latencies = await runSpins(rate, spinners);
    const histories = await readHistories(environment.env.TEMPORAL_ADDRESS, startedAt, latencies.length);
    const eventCounts = histories.map(({ eventCount }) => eventCount);
    const skippedTimerCount = histories.reduce((sum, history) => sum + Math.max(timerCount - history.timerCount, 0), 0);
    const resultDelays = latencies.map(({ resultMs }) => resultMs - SPIN_PACE.bettingWindowMs);
    const mutationLatencies = latencies.map(({ mutationMs }) => mutationMs);
    const resultP99Ms = getPercentile(resultDelays, 0.99);
    console.error(
      `${name} at ${roundTo(rate, 1)}/s: result p99 ${resultP99Ms} ms, ${skippedTimerCount} timers skipped`,
    );
    return {
      isSustained: skippedTimerCount === 0 && resultP99Ms <= MAX_RESULT_DELAY_MS,
      skippedTimerCount,
      mutationP99Ms: getPercentile(mutationLatencies, 0.99),
      resultP99Ms,
      medianEvents: getPercentile(eventCounts, 0.5),
      mostEvents: getPercentile(eventCounts, 1),
    };
  };
}

async function compareDesigns(
  environment: BenchmarkEnvironment,
  baselineEnvironment: BenchmarkEnvironment,
): Promise<object> {
  const runTrial = await startDesign(environment, 'croupier');
  const searches = [new RateSearch(runTrial), new RateSearch(await startDesign(baselineEnvironment, 'baseline'))];
  // The designs alternate, so that drift in the machine's speed affects both.
  while (searches.some(({ isFinished }) => !isFinished)) {
    for (const search of searches) if (!search.isFinished) await search.runNextTrial();
  }
  const [croupier, baseline] = searches.map(({ best }) => best);
  if (!croupier || !baseline) throw new Error('At every rate, a design skipped a timer or delivered results late');
  const halfLoad = await runTrial(croupier.rate / 2);
  if (halfLoad.skippedTimerCount > 0) throw new Error(`${halfLoad.skippedTimerCount} timers were skipped at half load`);
  return {
    ratio: roundTo(croupier.rate / baseline.rate),
    perSecond: roundTo(croupier.rate, 1),
    usualPerSecond: roundTo(baseline.rate, 1),
    halfLoadMutationP99Ms: halfLoad.mutationP99Ms,
    halfLoadResultP99Ms: halfLoad.resultP99Ms,
    medianEvents: croupier.trial.medianEvents,
    mostEvents: croupier.trial.mostEvents,
    usualMedianEvents: baseline.trial.medianEvents,
  };
}

/** The highest rate at which each design runs every timer and delivers 99% of results within a second. */
export function measureSpins(): Promise<object> {
  return BenchmarkEnvironment.use((environment) =>
    BenchmarkEnvironment.use((baselineEnvironment) => compareDesigns(environment, baselineEnvironment)),
  );
}
