import { z } from 'zod';

/** `10.000` is ten in English notation and ten thousand in German notation. */
const AMBIGUOUS_NUMBER = String.raw`[+-]?[1-9]\d{0,2}\.\d{3}`;
const AMBIGUOUS_LITERAL = new RegExp(`^${AMBIGUOUS_NUMBER}$`);
/** Also matches inside strings. It only keeps the slow reviver away from ordinary input. */
const AMBIGUOUS_JSON_VALUE = new RegExp(String.raw`[:,[]\s*${AMBIGUOUS_NUMBER}\s*[,}\]]`);

export const isAmbiguousNumber = (literal: string): boolean => AMBIGUOUS_LITERAL.test(literal);

export function describeAmbiguousNumber(literal: string): string {
  return `${literal} is ambiguous: write ${literal.replace('.', '')} or ${Number(literal)}`;
}

/** Returns the first ambiguous number literal in a JSON text. Throws a SyntaxError only for invalid JSON. */
export function findAmbiguousJsonNumber(json: string): string | undefined {
  if (!AMBIGUOUS_JSON_VALUE.test(json)) return undefined;
  let literal: string | undefined;
  JSON.parse(json, (_key, value: unknown, { source = '' }: { source?: string } = {}) => {
    if (isAmbiguousNumber(source)) literal ??= source;
    return value;
  });
  return literal;
}

/** A non-negative integer in an argument, a setting or a form field. `Number()` would read `1.000` as 1. */
export const integerTextSchema = z
  .string()
  .trim()
  .regex(/^\d+$/, 'must be digits only, such as 1500')
  .transform(Number)
  .pipe(z.int());
