import { closest, distance } from 'fastest-levenshtein';
import { quoteText, Refusal } from '#core/common';

export const createInputError = (message: string): Refusal => new Refusal('INVALID_INPUT', message);

export function suggestWord(word: string, candidates: readonly string[], fallback: string): string {
  const nearest = candidates.length > 0 ? closest(word, candidates) : undefined;
  return nearest && distance(word, nearest) <= 2 ? `Did you mean "${nearest}"?` : fallback;
}

/** Returns `word` if it is one of `choices`. Otherwise refuses it with a suggestion, or else with `advice`. */
export function parseChoice(
  word: string,
  choices: readonly string[],
  label: string,
  advice = `Choose from ${choices.join(', ')}.`,
): string {
  if (choices.includes(word)) return word;
  throw createInputError(`${quoteText(word)} is not ${label}. ${suggestWord(word, choices, advice)}`);
}
