import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  ButtonStyle,
  ComponentType,
} from 'discord-api-types/v10';
import type { Message, TableRevision } from '#clients/text';

export type ButtonRow = APIActionRowComponent<APIButtonComponentWithCustomId>;

const BUTTONS_PER_ROW = 5;

/** `custom_id` holds the command and the table revision, so any process can handle the click. */
export function createButtonRows({ choices = [], seen = {} }: Message): ButtonRow[] {
  const revision = Object.entries(seen)[0] ?? [];
  const buttons = choices.map((line): APIButtonComponentWithCustomId => ({
    type: ComponentType.Button,
    style: /^(leave|cancel)/.test(line) ? ButtonStyle.Secondary : ButtonStyle.Primary,
    label: line,
    custom_id: [line, ...revision].join('|'),
  }));
  const rows: ButtonRow[] = [];
  while (buttons.length > 0)
    rows.push({ type: ComponentType.ActionRow, components: buttons.splice(0, BUTTONS_PER_ROW) });
  return rows;
}

export function parseButtonId(customId: string): { line: string; seen: TableRevision } {
  const [line = '', table, revision] = customId.split('|');
  return { line, seen: table ? { [table]: Number(revision) } : {} };
}
