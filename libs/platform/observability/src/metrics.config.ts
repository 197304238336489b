import { registerAs } from '@nestjs/config';
import { z } from 'zod';
import { loadSettings, portSetting } from '#platform/config';

const schema = z.object({
  CROUPIER_METRICS_HOST: z.string().trim().min(1).default('127.0.0.1'),
  CROUPIER_API_METRICS_PORT: portSetting.optional(),
  CROUPIER_WORKER_METRICS_PORT: portSetting.optional(),
});

export const metricsConfig = registerAs('metrics', () => loadSettings(schema));
