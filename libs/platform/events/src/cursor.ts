export class InvalidCursorError extends Error {
  constructor() {
    super('This cursor is no longer valid. Reload the snapshot, and subscribe from its cursor.');
  }
}

export function encodeCursor(stream: string, number: number): string {
  return `${stream}.${number}`;
}

/** A cursor names its stream, so that one from another player or table cannot skip events. */
export function parseEventNumber(cursor: string, stream: string): number {
  const number = Number(cursor.slice(stream.length + 1));
  if (!Number.isSafeInteger(number) || number < 0 || cursor !== encodeCursor(stream, number))
    throw new InvalidCursorError();
  return number;
}

/** For comparing cursors that this casino has just given out. */
export function parseCursor(cursor: string): { readonly stream: string; readonly number: number } {
  const [stream = ''] = cursor.split('.');
  return { stream, number: parseEventNumber(cursor, stream) };
}
