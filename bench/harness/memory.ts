import { execa } from 'execa';
import type { RunningProcess } from '#operations/local-servers';

const SAMPLE_MS = 1_000;

/** The resident memory of the product's processes, added up once a second. */
export class MemorySampler {
  readonly samplesMb: number[] = [];
  private readonly pids = new Set<number>();
  private timer: NodeJS.Timeout | undefined;

  get peakMb(): number {
    return Math.max(0, ...this.samplesMb);
  }

  add({ pid, ended }: RunningProcess): void {
    this.pids.add(pid);
    this.timer ??= setInterval(() => void this.sample(), SAMPLE_MS).unref();
    void ended.then(() => this.pids.delete(pid));
  }

  private async sample(): Promise<void> {
    if (this.pids.size === 0) return;
    const { stdout } = await execa('ps', ['-o', 'rss=', '-p', [...this.pids].join()], { reject: false });
    const kilobytes = stdout.split('\n').reduce((sum, line) => sum + Number(line), 0);
    this.samplesMb.push(Math.round(kilobytes / 1_024));
  }
}
