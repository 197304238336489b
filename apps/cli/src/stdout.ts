import { once } from 'node:events';

/** Applies backpressure, so that a slow reader does not make the output pile up in memory. */
export async function writeStdout(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
