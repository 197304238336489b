import { basename, dirname } from 'node:path';
import { createStream, type RotatingFileStream } from 'rotating-file-stream';

const MAX_FILE_SIZE = '10M';
const ROTATED_FILE_COUNT = 4;
/** Lines are dropped beyond this, so that a stalled disk cannot exhaust memory. */
const MAX_BUFFERED_BYTES = 16 * 1024 * 1024;
const REOPEN_DELAY_MS = 1000;

/** A size-rotated log that drops lines while it cannot be written, and resumes when it can. */
export class LogFile {
  private stream: RotatingFileStream | undefined;
  private reopenAt = 0;
  /** Why lines have been dropped since the last successful write. */
  private dropCause: string | undefined;

  constructor(private readonly path: string) {}

  writeLine(line: string): void {
    if (Date.now() < this.reopenAt) return;
    const stream = (this.stream ??= this.openStream());
    if (stream.writableLength > MAX_BUFFERED_BYTES) {
      this.dropCause ??= 'the write buffer was full';
      return;
    }
    if (this.dropCause) {
      // The leading newline ends a line that was written in part.
      stream.write(`\ncroupier: log lines were dropped before ${new Date().toISOString()}: ${this.dropCause}\n`);
      this.dropCause = undefined;
    }
    stream.write(`${line}\n`);
  }

  /** Resolves when buffered lines are written or dropped. Later lines are ignored. */
  async close(): Promise<void> {
    this.reopenAt = Infinity;
    const { stream } = this;
    if (stream && !stream.closed) await new Promise((resolve) => stream.once('close', () => resolve(undefined)).end());
  }

  private openStream(): RotatingFileStream {
    const options = { path: dirname(this.path), size: MAX_FILE_SIZE, rotate: ROTATED_FILE_COUNT, mode: 0o600 } as const;
    // A stream that has failed is destroyed, so the next line after the delay opens another.
    return createStream(basename(this.path), options).on('error', (error) => {
      this.stream = undefined;
      this.reopenAt = Math.max(this.reopenAt, Date.now() + REOPEN_DELAY_MS);
      this.dropCause = error.message;
    });
  }
}
