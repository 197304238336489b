import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import pRetry from 'p-retry';
import type { RunningProcess } from '#operations/local-servers';
import type { Report } from '../report.js';
import { HANG_TIMEOUT_MS } from '../wait.js';

function sendSignal(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}

async function listChildPids(parent: number): Promise<number[]> {
  const { stdout } = await execa('ps', ['-A', '-o', 'ppid=', '-o', 'pid='], { lines: true });
  const pairs = stdout.map((apiClient) => apiClient.trim().split(/\s+/).map(Number));
  return pairs.flatMap(([ppid, ...pid]) => (ppid === parent ? pid : []));
}

/** If the run is killed outright, this shell's input closes and it resumes the processes, so that they can end. */
function resumeIfOrphaned(pids: readonly number[]): () => void {
  const script = 'read -r _ || kill -s CONT "$@"';
  const { stdin } = spawn('/bin/sh', ['-c', script, 'thaw', ...pids.map(String)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return () => void stdin.end('\n');
}

/** One process of the casino. Signals go only to the process that this started, and to its children. */
export class ManagedProcess {
  private running: RunningProcess | undefined;
  private starting: Promise<unknown> = Promise.resolve();
  private frozen: number[] = [];

  constructor(
    readonly name: string,
    private readonly launch: () => Promise<RunningProcess>,
    private readonly report: Report,
    private readonly shutdown: AbortSignal,
  ) {}

  /** Retries as a supervisor would: an API or a worker cannot start while a server that it needs is down. */
  async start(): Promise<void> {
    const launch = async (): Promise<void> => this.watch(await this.launch());
    const retries = {
      retries: Infinity,
      maxRetryTime: HANG_TIMEOUT_MS,
      minTimeout: 300,
      factor: 1,
      signal: this.shutdown,
    };
    await (this.starting = pRetry(launch, retries));
  }

  async kill(): Promise<void> {
    const { running } = this;
    await this.suspend();
    this.running = undefined;
    sendSignal(this.frozen.splice(0), 'SIGKILL');
    await running?.ended;
  }

  async freeze(during: () => Promise<unknown>): Promise<void> {
    await this.suspend();
    const cancelWatchdog = resumeIfOrphaned(this.frozen);
    await during().finally(() => this.resume());
    cancelWatchdog();
  }

  /** `choose` names the victim. The parent is stopped meanwhile, so it cannot reap the child and free its id. */
  killChild(choose: (pids: readonly number[]) => number | undefined): Promise<void> {
    return this.freeze(() => {
      const victim = choose(this.frozen.slice(1));
      sendSignal(victim === undefined ? [] : [victim], 'SIGKILL');
      return sleep(0);
    });
  }

  /** A clean stop lets PostgreSQL give back its shared memory. */
  async stop({ graceful = false } = {}): Promise<void> {
    await this.starting.catch(() => undefined);
    const { running } = this;
    this.running = undefined;
    this.resume();
    if (running && !graceful) sendSignal([running.pid], 'SIGKILL');
    await running?.stop();
  }

  /** PostgreSQL's children each lead a process group of their own. A stopped parent neither adds nor reaps any. */
  private async suspend(): Promise<void> {
    this.shutdown.throwIfAborted();
    if (!this.running) return;
    const { pid } = this.running;
    sendSignal((this.frozen = [pid]), 'SIGSTOP');
    const children = await listChildPids(pid);
    this.shutdown.throwIfAborted();
    sendSignal((this.frozen = [pid, ...children]), 'SIGSTOP');
  }

  private resume(): void {
    sendSignal(this.frozen.splice(0).reverse(), 'SIGCONT');
  }

  private watch(running: RunningProcess): void {
    this.running = running;
    void running.ended.then((reason) => {
      if (this.running !== running) return;
      this.running = undefined;
      this.report.addDiscrepancy(`${this.name} ${reason}, and no fault had killed it`);
    });
  }
}
