import { rm } from 'node:fs/promises';
import { stopAllResources } from './worker-resources.js';

export default async function globalTeardown() {
  const { directory, starts } = globalThis.testServers;
  await stopAllResources();
  await Promise.allSettled(starts.map(async (start) => (await start).stop()));
  await rm(directory, { recursive: true, force: true });
}
