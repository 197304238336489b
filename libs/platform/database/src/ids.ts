import { uuidv7 } from 'uuidv7';

const UUID_PATTERN = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;

/** Ordered by time, which keeps inserts at the end of an index. Made here so that rows can refer to unsent rows. */
export function createId(): string {
  return uuidv7();
}

/** Check an id from outside before PostgreSQL sees it: a malformed one is "not found", not an SQL error. */
export function isId(text: string): boolean {
  return text.length === FIRST_ID.length && UUID_PATTERN.test(text);
}

/** Sorts before every id, for the first page of an oldest-first scan. */
export const FIRST_ID = '00000000-0000-0000-0000-000000000000';

/** Sorts after every id, for the first page of a newest-first list. */
export const LAST_ID = 'ffffffff-ffff-ffff-ffff-ffffffffffff';

/** The id in what an operator pasted: an id in any letter case, a workflow's id, or a bet's. */
export function extractId(text: string): string {
  return UUID_PATTERN.exec(text.toLowerCase())?.[0] ?? text;
}
