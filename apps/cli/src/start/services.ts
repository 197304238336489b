import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';
import { join } from 'node:path';
import {
  API_NODE_FLAGS,
  type CasinoEndpoints,
  stopOrphanedProcess,
  launchProcess,
  LOOPBACK,
  getPidFilePath,
  type RunningProcess,
  START_COMMAND,
} from '#operations/local-servers';
import { loadChipPolicy } from '#platform/config';
import { printLogLine } from './output.js';

const SERVICES = { api: 'The API', worker: 'The worker' };
type Service = keyof typeof SERVICES;

/** Defaults that apply only without CROUPIER_PUBLIC_URL. */
const LOCAL_DEFAULTS = { CROUPIER_GRAPHIQL: 'true', CROUPIER_LOCALHOST_ORIGINS: 'true' };

export function createServiceEnvironment(
  { databaseUrl, temporalAddress, temporalUiUrl }: CasinoEndpoints,
  environment = process.env,
): NodeJS.ProcessEnv {
  // Guests get free chips, so they are off by default when the cashier is on.
  // `local` refuses them on forwarded requests, in case a proxy is put in front before CROUPIER_PUBLIC_URL is set.
  const defaults = loadChipPolicy(environment).cashier
    ? LOCAL_DEFAULTS
    : { ...LOCAL_DEFAULTS, CROUPIER_GUESTS: 'local' };
  const unset = environment.CROUPIER_PUBLIC_URL ? [] : Object.entries(defaults).filter(([name]) => !environment[name]);
  return {
    ...environment,
    ...Object.fromEntries(unset),
    DATABASE_URL: databaseUrl,
    TEMPORAL_ADDRESS: temporalAddress,
    ...(temporalUiUrl && !environment.CROUPIER_TEMPORAL_UI_URL && { CROUPIER_TEMPORAL_UI_URL: temporalUiUrl }),
  };
}

export function launchService(
  service: Service,
  { directory, env, signal }: { directory: string; env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<RunningProcess> {
  return launchProcess({
    name: SERVICES[service],
    directory: join(directory, service),
    command: [
      process.execPath,
      ...(service === 'api' ? API_NODE_FLAGS : []),
      join(import.meta.dirname, `../../../${service}/src/main.js`),
    ],
    env,
    stopSignal: 'SIGTERM',
    readyOn: 'message',
    onLine: (line) => printLogLine(service, line),
    signal,
  });
}

/** A killed launcher's API may still be shutting down, and holding the port. */
export async function stopOrphanedServices(directory: string): Promise<void> {
  await Promise.all(
    Object.keys(SERVICES).map((name) => stopOrphanedProcess(getPidFilePath(join(directory, name)), 'SIGTERM')),
  );
}

export async function assertPortIsFree(host: string, port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(port, host);
  try {
    await once(probe, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(
      code === 'EADDRINUSE'
        ? `Port ${port} is taken. Stop the program that has it, or choose another: CROUPIER_PORT=${port + 1} ${START_COMMAND}`
        : `The API cannot listen on ${host}, port ${port} (${message}). Check CROUPIER_HOST and CROUPIER_PORT.`,
      { cause: error },
    );
  }
  await once(probe.close(), 'close');
}

export function buildApiUrl(host: string, port: number): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? LOOPBACK : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}
