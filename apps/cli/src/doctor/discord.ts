import { Routes } from 'discord-api-types/v10';
import { createBotClient } from '#clients/discord';
import { getRequiredGuildId } from '#core/discord';
import { getDiscordHeaders, type SiteSettings } from '#domain/players';
import { runCheck, fail, type CheckResult, ok, skip, TIMEOUT_MS, type CheckOutcome, warn } from './check-result.js';

async function checkGuildAccess(site: SiteSettings): Promise<CheckOutcome> {
  const guildId = getRequiredGuildId(site);
  const botToken = site.CROUPIER_DISCORD_BOT_TOKEN;
  const summary = `The id and secret are right. ${guildId ? `Members of guild ${guildId}` : 'All Discord users'} may sign in.`;
  if (!guildId) return ok(summary);
  if (!botToken) return ok(`${summary} Without CROUPIER_DISCORD_BOT_TOKEN, they sign in again every day.`);
  try {
    await createBotClient(site, botToken).get(Routes.guild(guildId), { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return ok(`${summary} The bot rechecks their membership.`);
  } catch (error) {
    return fail(
      `The bot cannot read guild ${guildId} (${(error as Error).message}), so it cannot recheck membership. ` +
        'Check CROUPIER_DISCORD_BOT_TOKEN, and add the bot to the guild.',
    );
  }
}

/** The client credentials grant proves the id and the secret with no user present. Its token is discarded. */
export function checkDiscord(site: SiteSettings): Promise<CheckResult> {
  return runCheck('Discord', 'Discord could not be reached.', async () => {
    const { CROUPIER_DISCORD_CLIENT_ID: id, CROUPIER_DISCORD_CLIENT_SECRET: secret } = site;
    if (!id || (!secret && site.CROUPIER_DISCORD_PUBLIC_KEY)) return skip('Signing in with Discord is off.');
    if (!secret) return fail('CROUPIER_DISCORD_CLIENT_ID is set without CROUPIER_DISCORD_CLIENT_SECRET.');
    const form = { grant_type: 'client_credentials', scope: 'identify', client_id: id, client_secret: secret };
    const { status, body } = await fetch(`${site.CROUPIER_DISCORD_URL}/api/oauth2/token`, {
      method: 'POST',
      headers: getDiscordHeaders(site.CROUPIER_PUBLIC_URL),
      body: new URLSearchParams(form),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await body?.cancel();
    if (status === 400 || status === 401) {
      return fail('Discord does not accept CROUPIER_DISCORD_CLIENT_ID with CROUPIER_DISCORD_CLIENT_SECRET.');
    }
    if (status !== 200) return warn(`Discord gave no clear answer (${status}). Try again shortly.`);
    return checkGuildAccess(site);
  });
}
