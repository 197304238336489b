import { once } from 'node:events';
import { connect } from 'node:net';
import { randomInt } from 'node:crypto';
import getPort from 'get-port';

export const LOOPBACK = '127.0.0.1';

/** Below the ephemeral range, where an outgoing connection could take a port before it is bound. */
const generateCandidatePorts = (): number[] => Array.from({ length: 20 }, () => randomInt(15_000, 32_000));

export const findFreePort = (preferred?: number): Promise<number> =>
  getPort({ host: LOOPBACK, port: [...(preferred ? [preferred] : []), ...generateCandidatePorts()] });

/** Temporal panics, with code 2, if it loses a port between checking it and binding it. */
const PORT_CONFLICT_PATTERN = /address already in use|^Error: Temporal exited with code 2 /i;

/** Another process can bind a port after it was found free. `start` must choose a new one on each call. */
export async function retryOnPortConflict<T>(start: () => Promise<T>, retries = 2): Promise<T> {
  try {
    return await start();
  } catch (error) {
    if (retries === 0 || !PORT_CONFLICT_PATTERN.test(String(error))) throw error;
    return retryOnPortConflict(start, retries - 1);
  }
}

export async function isListening(port: number): Promise<boolean> {
  if (!port) return false;
  const socket = connect(port, LOOPBACK);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ECONNREFUSED') return false;
    throw error;
  } finally {
    socket.destroy();
  }
}
