import { z } from 'zod';
import { Refusal } from './refusal.js';
import { quoteText } from './text.js';

/** The maximum nesting depth of arrays and objects. */
export const MAX_NESTING = 32;

const UNSTORABLE = /[\0\p{Cs}]/u;
const INVALID_TEXT_MESSAGE = 'must not contain control characters or broken Unicode';

interface Violation {
  readonly path: (string | number)[];
  readonly cause: string;
}

function findViolation(value: unknown, depth: number): Violation | undefined {
  if (typeof value === 'string') return UNSTORABLE.test(value) ? { path: [], cause: INVALID_TEXT_MESSAGE } : undefined;
  if (typeof value !== 'object' || value === null) return undefined;
  if (depth > MAX_NESTING) return { path: [], cause: `must be nested at most ${MAX_NESTING} deep` };
  for (const key in value) {
    if (UNSTORABLE.test(key)) return { path: [], cause: `the key ${quoteText(key)} ${INVALID_TEXT_MESSAGE}` };
    const violation = findViolation((value as Record<string, unknown>)[key], depth + 1);
    if (violation) return { ...violation, path: [Array.isArray(value) ? Number(key) : key, ...violation.path] };
  }
  return undefined;
}

/** Refuses data that PostgreSQL cannot store (NUL or a lone surrogate), or that is too deep to recurse into. */
export function checkPlainData(value: unknown, label?: string): void {
  const violation = findViolation(value, 1);
  if (!violation) return;
  const path = label === undefined ? violation.path : [label, ...violation.path];
  throw new Refusal('INVALID_INPUT', `${z.core.toDotPath(path)}: ${violation.cause}`);
}
