import { quoteText, Refusal, splitWords } from '#core/common';

export const POINTS = [4, 5, 6, 8, 9, 10];
const UNNUMBERED = [null];

const NUMBERS_BY_KIND = {
  PASS: UNNUMBERED,
  DONT_PASS: UNNUMBERED,
  COME: UNNUMBERED,
  DONT_COME: UNNUMBERED,
  ODDS_PASS: UNNUMBERED,
  ODDS_DONT_PASS: UNNUMBERED,
  ODDS_COME: POINTS,
  ODDS_DONT_COME: POINTS,
  PLACE: POINTS,
  BUY: POINTS,
  LAY: POINTS,
  FIELD: UNNUMBERED,
  BIG: [6, 8],
  HARD: [4, 6, 8, 10],
  ANY_SEVEN: UNNUMBERED,
  ANY_CRAPS: UNNUMBERED,
  TOTAL: [2, 3, 11, 12],
  HORN: UNNUMBERED,
};

export type CrapsBetKind = keyof typeof NUMBERS_BY_KIND;
export const CRAPS_BET_KINDS = Object.keys(NUMBERS_BY_KIND) as readonly CrapsBetKind[];

export interface Spot {
  readonly kind: CrapsBetKind;
  /** A flat bet has none until it travels; odds on a line bet take the point's. */
  readonly number: number | null;
}

export interface CrapsSelection extends Spot {
  /** The stored form, such as `odds dont_come 6`. */
  readonly selection: string;
}

/** The flat bet that each kind of odds stands behind. */
export const FLAT_BEHIND: Partial<Record<CrapsBetKind, CrapsBetKind>> = {
  ODDS_PASS: 'PASS',
  ODDS_DONT_PASS: 'DONT_PASS',
  ODDS_COME: 'COME',
  ODDS_DONT_COME: 'DONT_COME',
};

export const isFlat = (kind: CrapsBetKind): boolean => Object.values(FLAT_BEHIND).includes(kind);
export const isLine = (kind: CrapsBetKind | undefined): boolean => kind === 'PASS' || kind === 'DONT_PASS';
export const formatBetKind = (kind: CrapsBetKind): string => kind.toLowerCase().replace('odds_', 'odds ');

export const CRAPS_SELECTIONS: readonly CrapsSelection[] = CRAPS_BET_KINDS.flatMap((kind) =>
  NUMBERS_BY_KIND[kind].map((number) => ({
    selection: number === null ? formatBetKind(kind) : `${formatBetKind(kind)} ${number}`,
    kind,
    number,
  })),
);

const LONGEST_SELECTION = 100;

/** Gaps inside a number are kept, so that "total 1 2" is never read as "total 12". */
function normalizeSelection(text: string): string {
  return splitWords(text.replace(/['’]/g, '').replace(/_|-(?!\d)|(?<=\S)-/g, ' '))
    .join(' ')
    .replace(/(?<!\d) /g, '');
}

const BY_SPELLING = new Map(CRAPS_SELECTIONS.map((found) => [normalizeSelection(found.selection), found]));

export function findCrapsSelection(text: string): CrapsSelection {
  const typed = text.length <= LONGEST_SELECTION ? normalizeSelection(text) : '';
  const found = BY_SPELLING.get(typed);
  if (found) return found;

  const meant = CRAPS_SELECTIONS.filter(({ kind }) => normalizeSelection(kind) === typed.replace(/[\d ]+$/, ''));
  const choices = meant.length > 0 ? meant.map(({ selection }) => selection) : CRAPS_BET_KINDS.map(formatBetKind);
  throw new Refusal('INVALID_SELECTION', `${quoteText(text)} is not a craps bet. Choose from: ${choices.join(', ')}.`);
}
