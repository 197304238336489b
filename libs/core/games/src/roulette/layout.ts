export const POCKETS = 37;

/** The maximum multiple for each kind of bet: 36 divided by the pockets that it covers. */
export const FULL_RETURNS = {
  number: 36,
  split: 18,
  street: 12,
  trio: 12,
  corner: 9,
  four_number: 9,
  six_line: 6,
  dozen: 3,
  column: 3,
  red: 2,
  black: 2,
  odd: 2,
  even: 2,
  low: 2,
  high: 2,
} as const;

export type SelectionKind = keyof typeof FULL_RETURNS;

export interface RouletteSelection {
  /** The stored form, such as `split 17 20`. */
  readonly name: string;
  readonly kind: SelectionKind;
  readonly pockets: readonly number[];
}

export type PocketColour = 'RED' | 'BLACK' | 'GREEN';

const RED_POCKETS = new Set([1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]);

export function getPocketColour(pocket: number): PocketColour {
  if (pocket === 0) return 'GREEN';
  return RED_POCKETS.has(pocket) ? 'RED' : 'BLACK';
}

function createRange(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

function createSelection(kind: SelectionKind, pockets: number[], label = pockets): RouletteSelection {
  return { name: [kind, ...label].join(' '), kind, pockets };
}

const NUMBERS = createRange(1, 36);
const hasRightNeighbour = (pocket: number): boolean => pocket % 3 !== 0;
const createOutsideSelection = (
  kind: SelectionKind,
  covers: (pocket: number) => boolean,
  label: number[] = [],
): RouletteSelection => createSelection(kind, NUMBERS.filter(covers), label);

export const ROULETTE_SELECTIONS: readonly RouletteSelection[] = [
  ...createRange(0, 36).map((n) => createSelection('number', [n])),
  ...createRange(1, 3).map((n) => createSelection('split', [0, n])),
  ...NUMBERS.filter(hasRightNeighbour).map((n) => createSelection('split', [n, n + 1])),
  ...createRange(1, 33).map((n) => createSelection('split', [n, n + 3])),
  ...createRange(1, 12).map((row) => createSelection('street', createRange(row * 3 - 2, row * 3), [row])),
  createSelection('trio', [0, 1, 2]),
  createSelection('trio', [0, 2, 3]),
  ...createRange(1, 32)
    .filter(hasRightNeighbour)
    .map((n) => createSelection('corner', [n, n + 1, n + 3, n + 4])),
  createSelection('four_number', [0, 1, 2, 3], []),
  ...createRange(1, 11).map((row) => createSelection('six_line', createRange(row * 3 - 2, row * 3 + 3), [row])),
  ...createRange(1, 3).map((dozen) => createOutsideSelection('dozen', (n) => Math.ceil(n / 12) === dozen, [dozen])),
  ...createRange(1, 3).map((column) => createOutsideSelection('column', (n) => n % 3 === column % 3, [column])),
  createOutsideSelection('red', (n) => getPocketColour(n) === 'RED'),
  createOutsideSelection('black', (n) => getPocketColour(n) === 'BLACK'),
  createOutsideSelection('odd', (n) => n % 2 === 1),
  createOutsideSelection('even', (n) => n % 2 === 0),
  createOutsideSelection('low', (n) => n <= 18),
  createOutsideSelection('high', (n) => n > 18),
];
