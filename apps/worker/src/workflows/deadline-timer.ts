import { condition, defineSignal, setHandler } from '@temporalio/workflow';
import { type ActivityResult, WAKE_SIGNAL } from '#platform/scheduler/contract';

const wakeSignal = defineSignal(WAKE_SIGNAL);

/** Durable timers that a wake signal cuts short. The database, not the timer, decides whether an activity is due. */
export class DeadlineTimer {
  private hasPendingSignal = false;

  constructor() {
    setHandler(wakeSignal, () => {
      this.hasPendingSignal = true;
    });
  }

  /** Whether a signal has come since the last wait. */
  get isSignaled(): boolean {
    return this.hasPendingSignal;
  }

  async waitForTimer(timerSummary: string, waitMs: number): Promise<void> {
    if (waitMs > 0 && !this.hasPendingSignal)
      await condition(() => this.hasPendingSignal, waitMs, { summary: timerSummary });
    this.hasPendingSignal = false;
  }

  /** Waits `waitMs`, then repeats `activity` until it is done. Returns the next wait, if any. */
  runAfterTimer(timerSummary: string, waitMs: number, activity: () => Promise<ActivityResult>): Promise<number | null> {
    return this.runUntilDone(timerSummary, activity, { done: false, waitMs });
  }

  /** Without `previous`, the first run has no wait before it, and so leaves a pending signal for the next wait. */
  async runUntilDone(
    timerSummary: string,
    activity: () => Promise<ActivityResult>,
    previous?: ActivityResult,
  ): Promise<number | null> {
    let result = previous ?? (await activity());
    while (!result.done) {
      await this.waitForTimer(timerSummary, result.waitMs ?? 0);
      result = await activity();
    }
    return result.waitMs;
  }
}
