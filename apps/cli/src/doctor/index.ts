import { getInteractionsUrl } from '#clients/discord';
import { getDiscordRedirectUrl, siteSettings } from '#domain/players';
import { loadSettings } from '#platform/config';
import { formatTable, type JsonOption, printOutput } from '../output.js';
import { checkDatabase } from './database.js';
import { checkDiscord } from './discord.js';
import { checkSite } from './site.js';
import { checkSlashCommand } from './slash-command.js';
import { checkTemporal } from './temporal.js';
import { checkUnbelievaBoat } from './unbelievaboat.js';

/** Checks a deployment from end to end, and changes nothing. */
export async function runDoctor(options: JsonOption): Promise<void> {
  const site = loadSettings(siteSettings);
  const checks = [
    checkDatabase(),
    checkTemporal(),
    checkSite(site),
    checkDiscord(site),
    checkSlashCommand(site),
    checkUnbelievaBoat(),
  ];
  const findings = (await Promise.all(checks)).flat();
  const discordRedirect = site.CROUPIER_PUBLIC_URL ? getDiscordRedirectUrl(site.CROUPIER_PUBLIC_URL) : null;
  const discordInteractions = site.CROUPIER_PUBLIC_URL ? getInteractionsUrl(site.CROUPIER_PUBLIC_URL) : null;
  printOutput(options, { findings, discordRedirect, discordInteractions }, () => {
    const rows = findings.map(({ check, status, detail }) => [check, status, detail]);
    return [
      formatTable(['CHECK', 'RESULT', 'DETAIL'], rows),
      discordRedirect && `In the Discord application, add this under OAuth2, Redirects:\n  ${discordRedirect}`,
      discordInteractions && `For /casino, save this as its Interactions Endpoint URL:\n  ${discordInteractions}`,
    ]
      .filter(Boolean)
      .join('\n\n');
  });
  if (findings.some(({ status }) => status === 'fail')) process.exitCode = 1;
}
