import { proxyActivities, sleep } from '@temporalio/workflow';

export interface BaselineSpin {
  readonly playerId: string;
  readonly room: string;
  readonly stake: number;
  readonly requestId: string;
}

export interface BaselineActivities {
  reserve: (spin: BaselineSpin) => Promise<{ roundId: string; bettingMs: number; resultMs: number; renewalMs: number }>;
  draw: (roundId: string) => Promise<void>;
  settle: (roundId: string) => Promise<void>;
}

const { reserve, draw, settle } = proxyActivities<BaselineActivities>({ startToCloseTimeout: '1m' });

/** The baseline: three ordinary activities and three timers. */
export async function baselineSpin(spin: BaselineSpin): Promise<void> {
  const { roundId, bettingMs, resultMs, renewalMs } = await reserve(spin);
  await sleep(bettingMs);
  await draw(roundId);
  await settle(roundId);
  await sleep(resultMs);
  await sleep(renewalMs);
}
