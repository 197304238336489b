import { registerAs } from '@nestjs/config';
import { z } from 'zod';
import { loadSettings, positiveIntegerSetting } from '#platform/config';

const schema = z.object({ CROUPIER_MAX_WAITING_REQUESTS: positiveIntegerSetting.default(5_000) });

export const requestQueueConfig = registerAs('requestQueue', () => ({
  maxQueuedRequests: loadSettings(schema).CROUPIER_MAX_WAITING_REQUESTS,
}));
