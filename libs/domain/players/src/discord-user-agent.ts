import { createRequire } from 'node:module';

/** The header that Discord requires of every request. `publicUrl` identifies the casino that sends it. */
export function getDiscordHeaders(publicUrl = 'http://localhost'): { 'user-agent': string } {
  const { version } = createRequire(import.meta.url)('../../../../../package.json') as { version: string };
  return { 'user-agent': `DiscordBot (${publicUrl}, ${version})` };
}
