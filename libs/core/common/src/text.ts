import { z } from 'zod';
import { Refusal } from './refusal.js';

/** Control characters break logs and terminals; PostgreSQL cannot store NUL or a lone surrogate. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;

/** One line of a user's text, kept exactly as it was given. */
export function createTextSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1, 'must not be empty')
    .max(maxLength, `must be at most ${maxLength} characters`)
    .refine((text) => !UNPRINTABLE.test(text), 'must not contain control characters or broken Unicode');
}

export const clientSeedSchema = createTextSchema(128);
export const requestIdSchema = createTextSchema(128);

export const truncate = (text: string, maxLength: number): string =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;

/** A user's text, made short and safe enough to repeat in a message. */
export function quoteText(text: string): string {
  return JSON.stringify(truncate(text, 40));
}

/** The words of something typed: letter case, commas and spacing make no difference. */
export function splitWords(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** Parses what a user sent, or refuses it with the path and cause of each fault. */
export function parseInput<T>(schema: z.ZodType<T>, value: unknown, label: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw toInputRefusal(parsed.error.issues, [label]);
}

/** Names the path and cause of the first 20 issues. */
export function toInputRefusal(
  issues: readonly { readonly path: readonly PropertyKey[]; readonly message: string }[],
  rootPath: readonly string[],
): Refusal {
  const causes = issues
    .slice(0, 20)
    .map(({ path, message }) => `${z.core.toDotPath([...rootPath, ...path])}: ${message}`);
  return new Refusal('INVALID_INPUT', causes.join('; '));
}
