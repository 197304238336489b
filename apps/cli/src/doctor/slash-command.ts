import { type APIApplication, Routes } from 'discord-api-types/v10';
import { type DiscordApplication, createDiscordApplication, isCommandRegistered } from '#clients/discord';
import type { SiteSettings } from '#domain/players';
import { runCheck, fail, type CheckResult, ok, skipChecks, TIMEOUT_MS, type CheckOutcome } from './check-result.js';

/** Only Discord can sign a request, so all that can be seen from here is that an unsigned one is refused. */
async function checkEndpoint({ interactionsUrl: url }: DiscordApplication): Promise<CheckOutcome> {
  const { status, body } = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"type":1}',
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await body?.cancel();
  if (status === 401) return ok(`${url} answers, and refuses what is not signed.`);
  return fail(`${url} answered ${status} to an unsigned request, not 401. Restart the API with these settings.`);
}

async function checkApplication(application: DiscordApplication): Promise<CheckOutcome> {
  const { rest, id, publicKey, interactionsUrl, channels } = application;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const known = (await rest.get(Routes.currentApplication(), { signal })) as APIApplication;
  if (known.id !== id) return fail('CROUPIER_DISCORD_BOT_TOKEN is not of the application CROUPIER_DISCORD_CLIENT_ID.');
  if (known.verify_key !== publicKey) return fail(`CROUPIER_DISCORD_PUBLIC_KEY must be ${known.verify_key}`);
  if (known.interactions_endpoint_url !== interactionsUrl) {
    return fail(`Save ${interactionsUrl} as the application's Interactions Endpoint URL.`);
  }
  if (!(await isCommandRegistered(application, signal))) return fail('Run: croupier discord register');
  for (const channel of channels.keys()) {
    await rest.get(Routes.channel(channel), { signal }).catch((error: unknown) => {
      throw new Error(`The bot cannot see channel ${channel}: ${(error as Error).message}`);
    });
  }
  return ok('/casino is registered, and Discord sends it here.');
}

export async function checkSlashCommand(site: SiteSettings): Promise<CheckResult[]> {
  const application = createDiscordApplication(site);
  if (!application) return skipChecks('The /casino command is off.', 'Interactions', 'Slash command');
  const advice = 'Check CROUPIER_DISCORD_BOT_TOKEN, and that the bot is in your server.';
  return Promise.all([
    runCheck('Interactions', 'Check the public address.', () => checkEndpoint(application)),
    runCheck('Slash command', advice, () => checkApplication(application)),
  ]);
}
