import { once } from 'node:events';
import { createServer } from 'node:http';
import type { ConfigType } from '@nestjs/config';
import { collectDefaultMetrics, register } from 'prom-client';
import type { metricsConfig } from './metrics.config.js';

/** Serves `/metrics` if a port is set for it. The port is its own, so the public proxy never passes it on. */
export async function serveMetrics(service: 'API' | 'WORKER', config: ConfigType<typeof metricsConfig>): Promise<void> {
  const port = config[`CROUPIER_${service}_METRICS_PORT`];
  if (!port) return;
  collectDefaultMetrics();
  const server = createServer(({ url }, response) => {
    if (url?.split('?')[0] !== '/metrics') response.writeHead(404).end();
    else {
      register.metrics().then(
        (text) => response.writeHead(200, { 'content-type': register.contentType }).end(text),
        () => response.writeHead(500).end(),
      );
    }
  });
  await once(server.listen(port, config.CROUPIER_METRICS_HOST).unref(), 'listening');
}
