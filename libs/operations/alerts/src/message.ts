import { MessageFlags, type RESTPostAPIWebhookWithTokenJSONBody } from 'discord-api-types/v10';
import type { StuckItem } from './stuck.js';

/** Discord takes 2,000 characters, and the rest is for the last line. */
const MAX_ITEMS_LENGTH = 1_850;
const MAX_CAUSE_LENGTH = 300;

/** An error can quote a user's text. Inside a code span, that is neither a link nor markup. */
function formatCodeSpan(text: string): string {
  const letters = Array.from(text.replace(/[\s\p{Cc}]+/gu, ' ').replaceAll('`', "'"));
  return `\`${letters.slice(0, MAX_CAUSE_LENGTH).join('')}${letters.length > MAX_CAUSE_LENGTH ? '…' : ''}\``;
}

function formatItem({ kind, id, game, room, cause, link }: StuckItem): string {
  const state = kind === 'TRANSFER' ? 'is waiting' : `of \`${game ?? ''}\` in \`${room ?? ''}\` is stuck`;
  return `The ${kind.toLowerCase()} \`${id}\` ${state}: ${formatCodeSpan(cause)}${link ? ` <${link}>` : ''}`;
}

/** One message however many there are, so that an outage does not flood the channel. */
export function buildAlertMessage(stuck: readonly StuckItem[]): RESTPostAPIWebhookWithTokenJSONBody {
  const lines: string[] = [];
  for (const line of stuck.map(formatItem)) {
    if ([...lines, line].join('\n').length > MAX_ITEMS_LENGTH) break;
    lines.push(line);
  }
  const omittedCount = stuck.length - lines.length;
  if (omittedCount > 0) lines.push(`And ${omittedCount} more, which \`croupier rounds --stuck\` lists.`);
  return { content: lines.join('\n'), allowed_mentions: { parse: [] }, flags: MessageFlags.SuppressEmbeds };
}
