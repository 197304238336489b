import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import pg from 'pg';
import { Database, sql } from '#platform/database';
import { logger } from '#platform/config';

const RESULT_TTL_MS = 1_000;
const PROBE_TIMEOUT_MS = 5_000;

const FAILURE_BY_SQLSTATE: Partial<Record<string, string>> = {
  '25006': 'The database cannot take writes: it is read-only.',
  '53100': 'The database cannot take writes: its disk is full.',
};

const probeWrite = sql('SELECT probe_write()');

/** Tests that the database can commit a write. Callers share one probe, and reuse its result for RESULT_TTL_MS. */
@Injectable()
export class WriteProbe {
  private result: Promise<string | null> | undefined;

  constructor(private readonly database: Database) {}

  /** Returns a message that is safe to publish, or null if the write succeeded. */
  findFailure(): Promise<string | null> {
    // A probe that hangs is not replaced, so probes never hold more than one connection.
    return (this.result ??= Promise.race([
      this.runProbe(),
      sleep(PROBE_TIMEOUT_MS, 'The database cannot take writes: a write timed out.', { ref: false }),
    ]));
  }

  private async runProbe(): Promise<string | null> {
    try {
      await this.database.query(probeWrite);
      return null;
    } catch (error) {
      logger.warn({ err: error }, 'The readiness probe could not write to the database');
      if (!(error instanceof pg.DatabaseError)) return 'The database is unreachable.';
      return FAILURE_BY_SQLSTATE[error.code ?? ''] ?? 'The database cannot take writes.';
    } finally {
      setTimeout(() => (this.result = undefined), RESULT_TTL_MS).unref();
    }
  }
}
