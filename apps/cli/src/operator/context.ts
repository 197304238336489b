import { type DynamicModule, type INestApplicationContext, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Database, DatabaseModule, type Transaction } from '#platform/database';
import { SchedulerModule } from '#platform/scheduler';
import type { AuditContext } from '#domain/players';
import { type CasinoEndpoints, findCasino } from '#operations/local-servers';

@Module({})
class OperatorModule {}

/** Temporal is contacted only if the work needs it. */
export async function withServices<T>(
  settings: NodeJS.ProcessEnv,
  modules: readonly (Type | DynamicModule)[],
  work: (app: INestApplicationContext) => Promise<T>,
): Promise<T> {
  const environment = { ...process.env, ...settings };
  const imports = [DatabaseModule.forRoot(environment), SchedulerModule.forRoot(environment), ...modules];
  const options = { logger: false as const, abortOnError: false };
  const app = await NestFactory.createApplicationContext({ module: OperatorModule, imports }, options);
  try {
    return await work(app);
  } finally {
    await app.close();
  }
}

/** Runs an operator's command on the running casino's own services. */
export async function withCasino<T>(
  modules: readonly (Type | DynamicModule)[],
  work: (app: INestApplicationContext, casino: CasinoEndpoints) => Promise<T>,
): Promise<T> {
  const casino = await findCasino();
  const settings = {
    DATABASE_URL: casino.databaseUrl,
    TEMPORAL_ADDRESS: casino.temporalAddress,
    CROUPIER_TEMPORAL_UI_URL: casino.temporalUiUrl,
  };
  return withServices(settings, modules, (app) => work(app, casino));
}

export function withTransaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
  return withCasino([], (app) => app.get(Database).transaction(work));
}

export function createAuditContext(reason: string): AuditContext {
  return { operator: `cli:${process.env.SUDO_USER ?? process.env.USER ?? 'unknown'}`, reason };
}
