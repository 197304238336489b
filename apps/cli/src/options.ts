import { InvalidArgumentError, Option } from 'commander';
import type { JsonOption } from './output.js';

export const createJsonOption = (): Option => new Option('--json', 'print JSON instead of text');

export const createReasonOption = (description = 'why, for the record'): Option =>
  new Option('--reason <text>', description).makeOptionMandatory();

export function parsePositiveInteger(text: string): number {
  const value = Number(text);
  // Digits only: `Number()` reads 1.000 as 1.
  if (/^\+?\d+$/.test(text.trim()) && Number.isSafeInteger(value) && value > 0) return value;
  throw new InvalidArgumentError('It must be a whole number above 0, in digits only.');
}

export interface ListOptions extends JsonOption {
  readonly limit: number;
}

export const createLimitOption = (): Option =>
  new Option('--limit <count>', 'the most to list').argParser(parsePositiveInteger).default(20);

export interface ChangeOptions extends JsonOption {
  readonly reason: string;
}
