import { type ConfigType, registerAs } from '@nestjs/config';
import { z } from 'zod';
import { positiveIntegerSetting, loadSettings } from '#platform/config';

const limitSetting = positiveIntegerSetting.max(1e9);

const schema = z.object({
  // Below this, the burst would not hold the costliest operation allowed.
  CROUPIER_REQUESTS_PER_SECOND: limitSetting.min(10).default(200),
  CROUPIER_SIGN_INS_PER_HOUR: limitSetting.default(1_000),
  CROUPIER_SOCKETS_PER_LOGIN: limitSetting.default(20),
  CROUPIER_SOCKETS_PER_ADDRESS: limitSetting.default(200),
  CROUPIER_SUBSCRIPTIONS_PER_LOGIN: limitSetting.default(100),
  CROUPIER_SUBSCRIPTIONS_PER_ADDRESS: limitSetting.default(400),
  CROUPIER_SOCKET_PING_MS: limitSetting.default(12_000),
});

export const limitsConfig = registerAs('limits', () => loadSettings(schema));

export type LimitsConfig = ConfigType<typeof limitsConfig>;
