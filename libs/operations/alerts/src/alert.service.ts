import { hash } from 'node:crypto';
import { Inject, Injectable, Module, type OnModuleDestroy } from '@nestjs/common';
import { ConfigModule, type ConfigType, registerAs } from '@nestjs/config';
import { z } from 'zod';
import { Database, sql } from '#platform/database';
import { startPeriodicTask, TemporalConfig } from '#platform/scheduler';
import { siteSettings } from '#domain/players';
import { loadSettings, logger } from '#platform/config';
import { toStuckItem, STUCK_ITEMS_SQL, type StuckRow } from './stuck.js';
import { POST_TIMEOUT_MS, postAlert } from './webhook.js';

const INTERVAL_MS = 2_000;
/** How long the lease lasts if its process dies. */
const LEASE_MS = 3 * POST_TIMEOUT_MS;
const MAX_BACKOFF_MS = 300_000;
const MAX_ITEMS_PER_MESSAGE = 10_000;

const settingsSchema = z.object({
  CROUPIER_PUBLIC_URL: siteSettings.shape.CROUPIER_PUBLIC_URL,
  CROUPIER_ALERT_WEBHOOK_URL: z
    .url({ protocol: /^https?$/, abort: true, error: 'must be an http or https address' })
    .transform((text) => new URL(text))
    .refine(({ username, password }) => !username && !password, 'must not hold a user name or password')
    .optional(),
});

const alertsConfig = registerAs('alerts', () => loadSettings(settingsSchema));

const acquireLease = sql<{ failures: number; deletedWebhookHash: string | null }>(`
  UPDATE alert_lease SET not_before = now() + interval '${LEASE_MS} ms' WHERE singleton AND not_before <= now()
  RETURNING failures, deleted_webhook_hash`);
const markWebhookDeleted = sql<never, [urlHash: string]>(
  'UPDATE alert_lease SET deleted_webhook_hash = $1 WHERE singleton',
);
const releaseLease = sql<never, [delayMs: number, failureCount: number]>(
  `UPDATE alert_lease SET not_before = now() + $1 * interval '1 ms', failures = $2 WHERE singleton`,
);
// Transfers come first because only a person can end them.
const selectUnsent = sql<StuckRow>(`
  SELECT * FROM ${STUCK_ITEMS_SQL} WHERE NOT EXISTS (SELECT FROM sent_alerts WHERE alert_key = stuck.alert_key)
  ORDER BY kind <> 'TRANSFER', since LIMIT ${MAX_ITEMS_PER_MESSAGE}`);
const insertSent = sql<never, [alertKeys: readonly string[]]>(
  'INSERT INTO sent_alerts SELECT unnest($1::text[]) ON CONFLICT DO NOTHING',
);
const deleteEnded = sql(`
  DELETE FROM sent_alerts WHERE alert_key = ANY(ARRAY(SELECT alert_key FROM sent_alerts EXCEPT SELECT alert_key FROM ${STUCK_ITEMS_SQL}))`);

/** Posts stuck items to a webhook. It runs in the API, so that it also reports that no worker is up. */
@Injectable()
export class AlertService implements OnModuleDestroy {
  private stop: (() => Promise<void>) | undefined;

  constructor(
    private readonly database: Database,
    private readonly temporal: TemporalConfig,
    @Inject(alertsConfig.KEY) private readonly config: ConfigType<typeof alertsConfig>,
  ) {}

  start(): void {
    const url = this.config.CROUPIER_ALERT_WEBHOOK_URL;
    if (!url) return;
    // Without it, Discord reports success even for a message that it fails to save.
    url.searchParams.set('wait', 'true');
    this.stop = startPeriodicTask('Posting alerts', INTERVAL_MS, () => this.postUnsentAlerts(url));
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  private async postUnsentAlerts(url: URL): Promise<void> {
    const [lease] = await this.database.query(acquireLease);
    if (!lease) return;
    const urlHash = hash('sha256', url.href);
    if (lease.deletedWebhookHash === urlHash) return this.disableAlerts();
    await this.database.query(deleteEnded);
    const unsent = await this.database.query(selectUnsent);
    const stuck = unsent.map((row) => toStuckItem(this.temporal, row));
    const result = stuck.length > 0 ? await postAlert(url, stuck, this.config.CROUPIER_PUBLIC_URL) : 'delivered';
    if (result === 'deleted') {
      await this.database.query(markWebhookDeleted, urlHash);
      await this.disableAlerts();
    } else if (result === 'delivered') {
      const alertKeys = unsent.map(({ alertKey }) => alertKey);
      await this.database.query(insertSent, alertKeys);
      await this.database.query(releaseLease, INTERVAL_MS, 0);
    } else {
      const backoffMs = Math.min(INTERVAL_MS * 2 ** lease.failures, MAX_BACKOFF_MS);
      await this.database.query(releaseLease, Math.max(backoffMs, result.retryAfterMs), lease.failures + 1);
    }
  }

  /** Discord forbids further requests to a webhook that has answered 404. Unsent alerts wait for a new URL. */
  private async disableAlerts(): Promise<void> {
    logger.error('Alerts are off: CROUPIER_ALERT_WEBHOOK_URL answered 404. Set it to another URL and restart.');
    // Not awaited, because it waits for the run that calls this.
    void this.stop?.();
    await this.database.query(releaseLease, 0, 0);
  }
}

@Module({ imports: [ConfigModule.forFeature(alertsConfig)], providers: [AlertService], exports: [AlertService] })
export class AlertsModule {}
