import { sum } from '../../ui/format.js';

/** In cells: `along` runs from the zero to the column bets, `across` from the 3 to the even-money bets. */
export interface Spot {
  readonly along: number;
  readonly across: number;
  readonly length: number;
  readonly breadth: number;
  /** Spots on the lines between numbers have none. */
  readonly label?: string;
}

const EVEN_MONEY = { low: '1–18', even: 'Even', red: '◆', black: '◆', odd: 'Odd', high: '19–36' };
const OUTSIDE_BREADTH = 0.75;
const LINE_SPOT = 0.44;

const getAlongOffset = (pocket: number): number => Math.ceil(pocket / 3);
const getAcrossOffset = (pocket: number): number => 2 - ((pocket - 1) % 3);
const getMidpoint = (cells: number[]): number => sum(cells) / cells.length + 0.5;

function createLineSpot(kind: string, pockets: readonly number[]): Spot {
  const numbers = pockets.filter((pocket) => pocket > 0);
  const along = pockets.includes(0) ? 1 : getMidpoint(numbers.map(getAlongOffset));
  const across = ['street', 'six_line', 'four_number'].includes(kind) ? 3 : getMidpoint(numbers.map(getAcrossOffset));
  return { along: along - LINE_SPOT / 2, across: across - LINE_SPOT / 2, length: LINE_SPOT, breadth: LINE_SPOT };
}

/** Where a selection's chips go on a real layout. */
export function getSelectionSpot({ name, pockets }: { name: string; pockets: readonly number[] }): Spot {
  const [kind = '', first] = name.split(' ');
  const number = Number(first);
  const cell = { length: 1, breadth: 1 };
  if (name === 'number 0') return { along: 0, across: 0, length: 1, breadth: 3, label: '0' };
  if (kind === 'number')
    return { ...cell, along: getAlongOffset(number), across: getAcrossOffset(number), label: first };
  if (kind === 'column') return { ...cell, along: 13, across: getAcrossOffset(number), label: '2:1' };
  if (kind === 'dozen') {
    const label = `${number * 12 - 11}–${number * 12}`;
    return { along: number * 4 - 3, across: 3, length: 4, breadth: OUTSIDE_BREADTH, label };
  }
  const index = Object.keys(EVEN_MONEY).indexOf(kind);
  if (index < 0) return createLineSpot(kind, pockets);
  const label = Object.values(EVEN_MONEY)[index];
  return { along: 1 + index * 2, across: 3 + OUTSIDE_BREADTH, length: 2, breadth: OUTSIDE_BREADTH, label };
}
