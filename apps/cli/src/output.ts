import stringWidth from 'string-width';

export interface JsonOption {
  readonly json?: boolean;
}

type Cell = string | number | null | undefined;

/** Text from players or files must not reach the terminal as escape sequences. */
export function sanitizeText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

const COLUMN_GAP = 2;

/** Aligns columns by their width in a terminal. An empty `head` prints no header line. */
export function formatTable(head: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = (head.length > 0 ? [head, ...rows] : rows).map((row) =>
    row.map((cell) => {
      const text = sanitizeText(String(cell ?? '-'));
      return { text, width: stringWidth(text) };
    }),
  );
  const columnWidths: number[] = [];
  for (const cells of lines)
    cells.forEach(({ width }, index) => (columnWidths[index] = Math.max(columnWidths[index] ?? 0, width)));
  return lines
    .map((cells) =>
      cells
        .map(({ text, width }, index) => text + ' '.repeat((columnWidths[index] ?? 0) - width + COLUMN_GAP))
        .join('')
        .trimEnd(),
    )
    .join('\n');
}

export function formatTime(epochMs: number | null | undefined): string | null {
  return epochMs ? new Date(epochMs).toISOString().replace(/\.\d+Z$/, 'Z') : null;
}

/** Prints the data for programs if `--json` was given, and the text for people otherwise. */
export function printOutput({ json }: JsonOption, data: unknown, text: () => string): void {
  console.log(json ? JSON.stringify(data, null, 2) : text());
}

export interface ListFormat<Item> {
  readonly head: readonly string[];
  readonly row: (item: Item) => readonly Cell[];
  readonly emptyMessage: string;
}

/** Reads `limit + 1` items, to detect truncation. */
export async function printList<Item>(
  options: JsonOption & { readonly limit: number },
  { head, row, emptyMessage }: ListFormat<Item>,
  read: (limit: number) => Promise<readonly Item[]>,
): Promise<void> {
  const found = await read(options.limit + 1);
  const items = found.slice(0, options.limit);
  printOutput(options, items, () => (items.length > 0 ? formatTable(head, items.map(row)) : emptyMessage));
  if (found.length > items.length)
    console.error(`There are more than these ${items.length}. Raise --limit to see them.`);
}
