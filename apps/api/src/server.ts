import { fastifyCookie } from '@fastify/cookie';
import type { Type, DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { Database } from '#platform/database';
import { registerStuckRoundsGauge } from '#platform/scheduler';
import { serveMetrics, metricsConfig } from '#platform/observability';
import { nestLogger } from '#platform/config';
import { OriginPolicy } from './access/origin-policy.js';
import { type ApiConfig, apiConfig } from './api.config.js';
import { MAX_BODY_BYTES, REQUEST_TIMEOUT_MS } from './graphql/limits.js';
import { serveGraphiql } from './web/serve-graphiql.js';
import { serveWeb } from './web/serve-web.js';

const IDLE_SWEEP_INTERVAL_MS = 100;

/** The HTTP adapter needs `config` before the injector exists, so it is loaded first and provided globally. */
function provideConfig(rootModule: Type, config: ApiConfig): DynamicModule {
  const providers = [{ provide: apiConfig.KEY, useValue: config }];
  return { module: rootModule, global: true, providers, exports: providers };
}

/** Starts the server, and returns the function that stops it. */
export async function serve(rootModule: Type): Promise<() => Promise<void>> {
  const config = apiConfig();
  const proxies = config.CROUPIER_TRUSTED_PROXIES;
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    trustProxy: proxies.length > 0 && proxies,
  });
  const options = { logger: nestLogger, abortOnError: false, rawBody: true };
  const app = await NestFactory.create<NestFastifyApplication>(provideConfig(rootModule, config), adapter, options);
  const origins = app.get(OriginPolicy);
  await app.register(fastifyCookie, { hook: false });
  adapter.getInstance().addHook('onRequest', origins.rejectDisallowedOrigin);
  app.enableCors({
    origin: (origin, allow) => allow(null, origin !== undefined && origins.isAllowedOrigin(origin)),
    credentials: true,
    maxAge: 7_200,
  });
  registerStuckRoundsGauge(app.get(Database));
  await serveMetrics('API', app.get(metricsConfig.KEY));
  await serveWeb(adapter.getInstance());
  if (config.CROUPIER_GRAPHIQL) serveGraphiql(adapter.getInstance());
  await app.listen(config.CROUPIER_PORT, config.CROUPIER_HOST);
  return async () => {
    // Node closes idle connections only once, and one that becomes idle later would delay shutdown.
    setInterval(() => app.getHttpServer().closeIdleConnections(), IDLE_SWEEP_INTERVAL_MS).unref();
    // Close the listener first, so that in-flight requests still have the database and Temporal.
    await adapter.close();
    await app.close();
  };
}
