import { assertDefined, scaleAndRoundDown } from '#core/common';

export const REELS = 4;
export const REEL_STOPS = 100;

export interface SlotSymbol {
  readonly name: string;
  readonly weight: number;
  readonly fruit: boolean;
  readonly fourAlike: number;
  readonly threeAlike: number;
}

/** Multiples of the stake, with at most two decimals. */
export interface Paytable {
  readonly symbols: readonly SlotSymbol[];
  readonly twoPairs: number;
  readonly onePair: number;
  readonly fourFruits: number;
}

export function getSymbol({ symbols }: Paytable, stop: number): SlotSymbol {
  let end = 0;
  return assertDefined(
    symbols.find(({ weight }) => stop < (end += weight)),
    'a symbol for the stop',
  );
}

function getMultiple(paytable: Paytable, reels: readonly string[]): number {
  const shown = paytable.symbols
    .map((symbol) => ({ symbol, count: reels.filter((name) => name === symbol.name).length }))
    .filter(({ count }) => count > 0);
  const alike = shown.find(({ count }) => count >= 3);
  if (alike) return alike.count === REELS ? alike.symbol.fourAlike : alike.symbol.threeAlike;
  if (shown.length === 2) return paytable.twoPairs;
  if (shown.length === 3) return paytable.onePair;
  return shown.every(({ symbol }) => symbol.fruit) ? paytable.fourFruits : 0;
}

export function calculateReturned(paytable: Paytable, reels: readonly string[], stake: number): number {
  return scaleAndRoundDown(stake, Math.round(getMultiple(paytable, reels) * 100), 100);
}
