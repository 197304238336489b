import { quoteText, Refusal, splitWords } from '#core/common';
import { FULL_RETURNS, ROULETTE_SELECTIONS, type RouletteSelection } from './layout.js';

const LONGEST_SELECTION = 100;
const BY_NAME = new Map(ROULETTE_SELECTIONS.map((selection) => [selection.name, selection]));

function parseSelectionText(text: string): RouletteSelection {
  const words = text.length <= LONGEST_SELECTION ? splitWords(text) : [];
  const isNumber = (word: string): boolean => /^(0|0?[1-9]\d?)$/.test(word);
  const kind = words
    .filter((word) => !isNumber(word))
    .join('_')
    .replaceAll('-', '_');
  const numbers = words.filter(isNumber).map(Number);
  const found = BY_NAME.get([kind, ...numbers.sort((a, b) => a - b)].join(' '));
  if (found) return found;

  const example = ROULETTE_SELECTIONS.findLast((selection) => selection.kind === kind);
  const hint = example ? `One that is: "${example.name}".` : `The kinds are ${Object.keys(FULL_RETURNS).join(', ')}.`;
  throw new Refusal('INVALID_SELECTION', `${quoteText(text)} is not a selection on the roulette layout. ${hint}`);
}

export function findSelection(text: string): RouletteSelection {
  return BY_NAME.get(text) ?? parseSelectionText(text);
}
