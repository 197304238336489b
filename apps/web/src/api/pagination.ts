export interface Page<Item> {
  readonly items: readonly Item[];
  readonly next: string | null;
}

/** Fetches up to `pages` pages, from the first. */
export async function fetchPages<Item>(
  fetchPage: (after: string | null) => Promise<Page<Item>>,
  maxPageCount: number,
): Promise<Item[]> {
  const items: Item[] = [];
  let after: string | null = null;
  for (let count = 0; count < maxPageCount && (count === 0 || after); count++) {
    const page = await fetchPage(after);
    items.push(...page.items);
    after = page.next;
  }
  return items;
}
