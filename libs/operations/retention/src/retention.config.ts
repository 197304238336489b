import { registerAs } from '@nestjs/config';
import { z } from 'zod';
import { positiveIntegerSetting, loadSettings, booleanSetting } from '#platform/config';

export interface RetentionPolicy {
  readonly eventDays: number;
  readonly betDays: number;
  readonly everyHours: number;
}

const daysSetting = positiveIntegerSetting.max(36_500);

const schema = z
  .object({
    CROUPIER_RETENTION: booleanSetting.default(false),
    CROUPIER_RETENTION_EVENT_DAYS: daysSetting.default(30),
    CROUPIER_RETENTION_BET_DAYS: daysSetting.default(60),
    CROUPIER_RETENTION_EVERY_HOURS: positiveIntegerSetting.max(24 * 365).default(24),
  })
  .refine((settings) => settings.CROUPIER_RETENTION_EVENT_DAYS <= settings.CROUPIER_RETENTION_BET_DAYS, {
    path: ['CROUPIER_RETENTION_EVENT_DAYS'],
    error: 'must not be more than CROUPIER_RETENTION_BET_DAYS, because events refer to their bets',
  });

/** Null while retention is off. */
function loadRetention(): RetentionPolicy | null {
  const settings = loadSettings(schema);
  if (!settings.CROUPIER_RETENTION) return null;
  return {
    eventDays: settings.CROUPIER_RETENTION_EVENT_DAYS,
    betDays: settings.CROUPIER_RETENTION_BET_DAYS,
    everyHours: settings.CROUPIER_RETENTION_EVERY_HOURS,
  };
}

export const retentionConfig = registerAs('retention', () => ({ policy: loadRetention() }));
