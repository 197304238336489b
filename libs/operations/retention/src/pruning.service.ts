import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import { assertDefined } from '#core/common';
import { Database } from '#platform/database';
import { DAY_MS } from '#domain/ledger';
import { sweepClosedTables } from './closed-tables.js';
import { sweepEvents } from './events.js';
import { sweepRequests, sweepSeats } from './seats-and-requests.js';
import { sweepRounds } from './rounds.js';
import { retentionConfig } from './retention.config.js';
import { acquirePruningLock, type SweepKey } from './sweep.js';

/** In order: events refer to rounds, and a table or a request id outlasts its rounds. */
const SWEEPS = {
  events: sweepEvents,
  seats: sweepSeats,
  rounds: sweepRounds,
  tables: sweepClosedTables,
  requests: sweepRequests,
};
type SweepName = keyof typeof SWEEPS;
const NAMES = Object.keys(SWEEPS) as SweepName[];

/** A run's checkpoint. */
export interface PruningProgress {
  readonly startedAt: number;
  /** Null once the run is over. */
  readonly sweep: SweepName | null;
  readonly after: SweepKey | null;
  readonly removed: Readonly<Partial<Record<SweepName, number>>>;
}

@Injectable()
export class PruningService {
  constructor(
    private readonly database: Database,
    @Inject(retentionConfig.KEY) private readonly config: ConfigType<typeof retentionConfig>,
  ) {}

  /** One short transaction, which locks nothing that play needs. It is idempotent. */
  pruneBatch(progress: PruningProgress | null): Promise<PruningProgress> {
    return this.database.transaction(async (tx) => {
      await acquirePruningLock(tx);
      const now = await tx.readClock();
      const { sweep, after, removed, ...run } = progress ?? {
        startedAt: now,
        sweep: 'events',
        after: null,
        removed: {},
      };
      // Anyone at Temporal can start the workflow, so its input must not decide what expires.
      const startedAt = Math.min(run.startedAt, now);
      if (!this.config.policy || !sweep) return { startedAt, sweep: null, after: null, removed };

      const getCutoff = (days: number): Date => new Date(startedAt - days * DAY_MS);
      const { eventDays, betDays } = this.config.policy;
      const cutoffs = { events: getCutoff(eventDays), bets: getCutoff(betDays) };
      const batch = await assertDefined(SWEEPS[sweep], `sweep=${sweep}`)(tx, cutoffs, after);
      return {
        startedAt,
        sweep: batch.next ? sweep : (NAMES[NAMES.indexOf(sweep) + 1] ?? null),
        after: batch.next,
        removed: { ...removed, [sweep]: (removed[sweep] ?? 0) + batch.removed },
      };
    });
  }
}
