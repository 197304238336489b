import type { RawFile } from '@discordjs/rest';
import type { APIAllowedMentions, RESTAPIAttachment } from 'discord-api-types/v10';
import type { Message } from '#clients/text';
import { type ButtonRow, createButtonRows } from './buttons.js';

/** One Discord message. */
export interface Page {
  readonly body: {
    content: string;
    allowed_mentions: APIAllowedMentions;
    components?: ButtonRow[];
    attachments?: RESTAPIAttachment[];
  };
  readonly files?: RawFile[];
}

/** Discord takes 2,000 characters, and the fences and the countdown need some of them. */
const PAGE_LENGTH = 1_900;
const FILE_NAME = 'casino.txt';

/** Within a code block, nothing is a mention, a link or markup, and only a backtick could end the block. */
const sanitizeLine = (line: string): string =>
  line.replaceAll('`', "'").replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, ' ');

function groupLines(lines: readonly string[]): string[] {
  const texts: string[] = [];
  for (const line of lines) {
    const joined = texts.length > 0 ? `${texts.at(-1) ?? ''}\n${line}` : undefined;
    if (joined && joined.length <= PAGE_LENGTH) texts[texts.length - 1] = joined;
    else texts.push(line);
  }
  return texts;
}

function createPage(text: string): Page {
  const noMentions = { allowed_mentions: { parse: [] } };
  if (text.length <= PAGE_LENGTH) return { body: { ...noMentions, content: `\`\`\`\n${text}\n\`\`\`` } };
  // Attached whole, since the verifier cannot read a receipt split across messages.
  return {
    body: { ...noMentions, content: 'Too long to show here:', attachments: [{ id: 0, filename: FILE_NAME }] },
    files: [{ name: FILE_NAME, data: text }],
  };
}

/** A message within Discord's limits. Its buttons and its countdown go under the last page. */
export function paginateMessage(message: Message): Page[] {
  const pages = groupLines(message.lines.map(sanitizeLine)).map(createPage);
  const last = pages.pop() ?? createPage('Done.');
  const countdown = message.deadline ? `\nTime is up <t:${Math.ceil(message.deadline / 1_000)}:R>.` : '';
  const body = { ...last.body, content: last.body.content + countdown, components: createButtonRows(message) };
  return [...pages, { ...last, body }];
}
