import { createDiscordApplication, registerCommand } from '#clients/discord';
import { siteSettings } from '#domain/players';
import { loadSettings } from '#platform/config';

export async function registerDiscord(): Promise<void> {
  const application = createDiscordApplication(loadSettings(siteSettings));
  if (!application) throw new Error('Set CROUPIER_DISCORD_PUBLIC_KEY first. See docs/text.md.');
  const { commandGuildId: guildId, interactionsUrl } = application;
  const invite = `Add the application to your server here:\n  ${application.inviteUrl}`;
  await registerCommand(application).catch((cause: unknown) => {
    const advice = `Check CROUPIER_DISCORD_BOT_TOKEN and CROUPIER_DISCORD_CLIENT_ID. ${invite}`;
    throw new Error(`/casino was not registered (${(cause as Error).message}). ${advice}`, { cause });
  });
  console.log(`Registered /casino in ${guildId ? `server ${guildId}` : 'every server that has the application'}.`);
  console.log(`Its Interactions Endpoint URL must be:\n  ${interactionsUrl}`);
  if (!guildId) console.log(invite);
}
