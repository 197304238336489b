import { deduplicate, parseInput, createTextSchema } from '#core/common';
import { isId, LAST_ID, type Queryable, sql } from '#platform/database';
import type { Balance } from '#domain/ledger';
import type { Account } from './suspension.js';

export interface AccountReport extends Account, Balance {
  /** The player's id at Discord or at their integration. */
  readonly externalId: string | null;
  readonly createdAt: number;
}

// Only operators search, so this scans players rather than making every sign-in maintain a name index.
const selectMatching = sql<
  AccountReport,
  [before: string, id: string | null, externalId: string, namePattern: string, limit: number]
>(`
  SELECT id, name, kind, suspended, created_at, subject AS external_id, available, reserved
  FROM players JOIN wallets ON wallets.player_id = id LEFT JOIN identities ON identities.player_id = id
  WHERE id < $1 AND (id = $2 OR subject = $3 OR name ~ $4) ORDER BY id DESC LIMIT $5`);

const escapeRegex = (text: string): string =>
  text.replace(/./gsu, (letter) => `\\U${(letter.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`);

/** PostgreSQL's own case folding knows only ASCII in the C locale. */
const toCaseInsensitiveRegex = (text: string): string =>
  text.replace(/./gsu, (letter) => {
    const forms = deduplicate([letter, letter.toLowerCase(), letter.toUpperCase()]);
    return `(?:${forms.map(escapeRegex).join('|')})`;
  });

/** By id, by Discord's or an integration's id, or by part of a name. Newest first. */
export function searchAccounts(
  db: Queryable,
  text: string,
  { before, limit }: { before?: string; limit: number },
): Promise<AccountReport[]> {
  const searchText = parseInput(createTextSchema(128), text.trim(), 'text');
  const id = searchText.toLowerCase();
  const name = toCaseInsensitiveRegex(searchText.normalize().replace(/\s+/g, ' '));
  return db.query(selectMatching, before ?? LAST_ID, isId(id) ? id : null, searchText, name, limit);
}
