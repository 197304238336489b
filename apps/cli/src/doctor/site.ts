import { z } from 'zod';
import { DISCORD_PATH, type SiteSettings } from '#domain/players';
import {
  runCheck,
  fail,
  type CheckResult,
  ok,
  skipChecks,
  TIMEOUT_MS,
  type CheckOutcome,
  warn,
} from './check-result.js';

const methodsSchema = z.object({
  data: z.object({ signInMethods: z.object({ guest: z.boolean(), discordUrl: z.string().nullable() }) }),
});
const connectionSchema = z.object({
  address: z.string(),
  forwarded: z.boolean(),
  untrustedProxy: z.string().nullable(),
});

async function fetchJson<T>(url: string, schema: z.ZodType<T>): Promise<T> {
  const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
  const parsed = schema.safeParse(await response.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  throw new Error(`What answers there (status ${response.status}) is not Croupier's API`);
}

async function checkAddress(url: string, expectsDiscord: boolean): Promise<CheckOutcome> {
  const { data } = await fetchJson(`${url}/graphql?query={signInMethods{guest,discordUrl}}`, methodsSchema);
  const { guest, discordUrl } = data.signInMethods;
  if (discordUrl !== (expectsDiscord ? url + DISCORD_PATH : null)) {
    return fail(`The API at ${url} has other Discord or address settings than this command. Restart it with these.`);
  }
  return guest ? warn(`${url} answers, and lets anyone in as a guest.`) : ok(`${url} answers, and admits no guests.`);
}

async function checkProxy(url: string): Promise<CheckOutcome> {
  const { address, forwarded, untrustedProxy: peer } = await fetchJson(`${url}/connection`, connectionSchema);
  if (!forwarded)
    return fail("The API gets no X-Forwarded-For header. Have the proxy send the player's address in it.");
  if (peer) return fail(`The proxy at ${peer} is not trusted. Set CROUPIER_TRUSTED_PROXIES=${peer}`);
  return ok(`The API sees this command as ${address}.`);
}

/** Requests CROUPIER_PUBLIC_URL as a browser would. */
export async function checkSite(site: SiteSettings): Promise<CheckResult[]> {
  const url = site.CROUPIER_PUBLIC_URL;
  if (!url) {
    const unset = warn('CROUPIER_PUBLIC_URL is not set. Friends need it, and so does signing in with Discord.');
    return [{ check: 'Public address', ...unset }, ...skipChecks('Needs a public address.', 'HTTPS', 'Trusted proxy')];
  }
  const advice = `Check the name's DNS record, the proxy and its certificate for ${url}.`;
  const expectsDiscord = site.CROUPIER_DISCORD_CLIENT_SECRET !== undefined;
  const address = await runCheck('Public address', advice, () => checkAddress(url, expectsDiscord));
  if (address.status === 'fail') return [address, ...skipChecks('Needs the public address.', 'HTTPS', 'Trusted proxy')];
  const https = url.startsWith('https:')
    ? ok('The certificate is valid.')
    : fail("Players' logins would travel unencrypted. Put an HTTPS proxy in front, and use its address.");
  return [address, { check: 'HTTPS', ...https }, await runCheck('Trusted proxy', advice, () => checkProxy(url))];
}
