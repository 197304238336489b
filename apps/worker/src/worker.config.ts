import { registerAs } from '@nestjs/config';
import { z } from 'zod';
import { loadSettings, portSetting } from '#platform/config';

const schema = z.object({ CROUPIER_WORKER_HEALTH_PORT: portSetting.optional() });

export const workerConfig = registerAs('worker', () => loadSettings(schema));
