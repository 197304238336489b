import { type ConfigFactory, type ConfigFactoryKeyHost, registerAs } from '@nestjs/config';
import { z } from 'zod';
import { loadSettings, positiveIntegerSetting } from '#platform/config';

const schema = z.object({
  DATABASE_URL: z.string({ error: 'must be set to a postgres:// address' }),
  CROUPIER_DATABASE_CONNECTIONS: positiveIntegerSetting.default(10),
});

export type DatabaseConfig = z.infer<typeof schema>;

/** Takes `environment` because the CLI finds the launcher's database at run time. */
export function createDatabaseConfig(
  environment: NodeJS.ProcessEnv,
): ConfigFactory<DatabaseConfig> & ConfigFactoryKeyHost<DatabaseConfig> {
  return registerAs('database', () => loadSettings(schema, environment));
}
