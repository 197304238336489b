import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningProcess } from '#operations/local-servers';
import { logProgress } from './output.js';

const MAX_CONSECUTIVE_FAILURES = 5;
const STABLE_UPTIME_MS = 10_000;
const INITIAL_BACKOFF_MS = 100;

/** Services stop before the servers that they finish their work on. */
const STOP_ORDER = ['service', 'server'] as const;
type Tier = (typeof STOP_ORDER)[number];

interface Child<T extends RunningProcess = RunningProcess> {
  name: string;
  tier: Tier;
  current: T;
}

/** Keeps processes running, and stops them in order. */
export class Supervisor {
  private readonly controller = new AbortController();
  private readonly children: Child[] = [];
  private readonly restartLoops: Promise<void>[] = [];
  private failure: Error | undefined;

  /** Aborted once the casino is to stop. */
  readonly signal = this.controller.signal;

  private readonly aborted = once(this.signal, 'abort');

  /** Settles when the casino is to stop: rejected if a failure is the reason. */
  get finished(): Promise<void> {
    return this.aborted.then(() => {
      if (this.failure) throw this.failure;
    });
  }

  /** Only the first reason counts, since later failures are its consequences. */
  finish(failure?: unknown): void {
    if (!this.signal.aborted && failure instanceof Error) this.failure = failure;
    this.controller.abort();
  }

  /** Starts a process, and starts it again whenever it ends. `start` is given the one that it replaces. */
  async supervise<T extends RunningProcess>(name: string, tier: Tier, start: (previous?: T) => Promise<T>): Promise<T> {
    const child = { name, tier, current: await start() };
    this.children.push(child);
    this.restartLoops.push(this.restartOnExit(child, start).catch((error: unknown) => this.finish(error)));
    return child.current;
  }

  async stopAll(): Promise<void> {
    this.finish();
    await Promise.all(this.restartLoops);
    for (const tier of STOP_ORDER) {
      await Promise.all(this.children.filter((child) => child.tier === tier).map((child) => child.current.stop()));
    }
  }

  private async restartOnExit<T extends RunningProcess>(
    child: Child<T>,
    start: (previous: T) => Promise<T>,
  ): Promise<void> {
    let failureCount = 0;
    for (;;) {
      const readyAt = Date.now();
      const reason = await Promise.race([child.current.ended, this.aborted]);
      if (typeof reason !== 'string') return;
      // SIGKILL comes from outside, and says nothing about whether the process can run.
      if (Date.now() - readyAt > STABLE_UPTIME_MS || reason.endsWith('SIGKILL')) failureCount = 0;

      let problem: string | undefined = `${child.name} ${reason}.`;
      while (problem) {
        this.signal.throwIfAborted();
        if (++failureCount >= MAX_CONSECUTIVE_FAILURES) {
          throw new Error(
            `${child.name} failed ${failureCount} times in a row, so the casino has stopped.\n${problem}`,
          );
        }
        logProgress(problem);
        await sleep(INITIAL_BACKOFF_MS * 2 ** failureCount, undefined, { signal: this.signal });
        try {
          child.current = await start(child.current);
          problem = undefined;
        } catch (error) {
          problem = error instanceof Error ? error.message : String(error);
        }
      }
      logProgress(`${child.name} is running again`);
    }
  }
}
