import { assertDefined } from '#core/common';

export interface Throughput {
  readonly perSecond: number;
  readonly p50Ms: number;
  readonly p99Ms: number;
}

export interface Load {
  readonly connections: number;
  readonly seconds: number;
  readonly warmUpSeconds?: number;
}

const INTERLEAVE_COUNT = 5;

export const roundTo = (value: number, decimals = 2): number => Number(value.toFixed(decimals));

export function getPercentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return roundTo(assertDefined(sorted[Math.ceil(sorted.length * share) - 1], 'a sample'));
}

export function pick<T>(items: readonly T[], index = Math.floor(Math.random() * items.length)): T {
  return assertDefined(items[index % items.length], 'an item');
}

/** Runs `loop` once for each connection, all at the same time. */
export async function runPerConnection(
  connections: number,
  loop: (connection: number) => Promise<void>,
): Promise<void> {
  await Promise.all(Array.from({ length: connections }, (_, connection) => loop(connection)));
}

export async function runWithConcurrency(
  count: number,
  connections: number,
  call: (turn: number) => Promise<unknown>,
): Promise<void> {
  let turn = 0;
  await runPerConnection(connections, async () => {
    while (turn < count) await call(turn++);
  });
}

export type Call = (turn: number, connection: number) => Promise<unknown>;

/** A closed loop: each connection sends its next call when the last is answered. Every call is timed to its end. */
async function runClosedLoop(connections: number, seconds: number, call: Call, latencies: number[]): Promise<number> {
  const startedAt = performance.now();
  let turn = 0;
  await runPerConnection(connections, async (connection) => {
    for (let sentAt = performance.now(); sentAt < startedAt + seconds * 1_000;) {
      await call(turn++, connection);
      const receivedAt = performance.now();
      latencies.push(receivedAt - sentAt);
      sentAt = receivedAt;
    }
  });
  return (performance.now() - startedAt) / 1_000;
}

/** The loads are interleaved, because a shared machine's speed drifts by more than a third within a minute. */
export async function measureInterleaved<const Calls extends readonly Call[]>(
  { connections, seconds, warmUpSeconds = 6 }: Load,
  calls: Calls,
): Promise<{ [Index in keyof Calls]: Throughput }> {
  const sides = calls.map((call) => ({ call, latencies: [] as number[], elapsed: 0 }));
  for (const { call } of sides) await runClosedLoop(connections, warmUpSeconds, call, []);
  const turns = sides.length === 1 ? 1 : INTERLEAVE_COUNT;
  for (let turn = 0; turn < turns; turn++) {
    for (const side of sides)
      side.elapsed += await runClosedLoop(connections, seconds / turns, side.call, side.latencies);
  }
  return sides.map(({ latencies, elapsed }) => ({
    perSecond: roundTo(latencies.length / elapsed, 0),
    p50Ms: getPercentile(latencies, 0.5),
    p99Ms: getPercentile(latencies, 0.99),
  })) as { [Index in keyof Calls]: Throughput };
}

export async function measureThroughput(load: Load, call: Call): Promise<Throughput> {
  return (await measureInterleaved(load, [call]))[0];
}
