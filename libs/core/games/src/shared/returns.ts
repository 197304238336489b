import type { Fraction } from './odds.js';

/** A number is a percentage that is not known as a fraction. */
export type ReturnCase = readonly [condition: string, returnToPlayer: Fraction | number];

/** The chips that a bet is expected to return, or NaN if that is not known. */
export type ExpectedPayoutFunction = (wager: { readonly selection: string; readonly stake: number }) => number;

/** What a game pays back to its players in the long run, under best play. */
export interface Returns<Rules> {
  /** A short summary for the operator. */
  summary(rules: Rules): ReturnCase[];
  /** The expectation that the audit compares actual results with. */
  expectation(rules: Rules): ExpectedPayoutFunction;
}

export const atPercent =
  (percentOf: (selection: string) => number | null | undefined): ExpectedPayoutFunction =>
  ({ selection, stake }) =>
    (stake * (percentOf(selection) ?? NaN)) / 100;

/** For a game whose return depends on neither the rules nor the bet. */
export const createFixedReturns = (condition: string, value: Fraction): Returns<unknown> => ({
  summary: () => [[condition, value]],
  expectation: () => atPercent(() => value.percent),
});

/** For a game with a return for each selection. The summary has the best and the worst, unless all are alike. */
export function createSelectionReturns<Rules>(
  list: (rules: Rules) => (readonly [selection: string, returnToPlayer: Fraction])[],
): Returns<Rules> {
  return {
    summary(rules) {
      const ranked = [...Map.groupBy(list(rules), ([, { percent }]) => percent)]
        .sort(([a], [b]) => b - a)
        .flatMap(([, alike]) => alike.slice(0, 1));
      if (ranked.length === 1) return ranked.map(([, value]) => ['every bet', value]);
      return [...ranked.slice(0, 1), ...ranked.slice(-1)].map(([selection, value], index) => [
        `${index === 0 ? 'best' : 'worst'} bet, such as ${selection}`,
        value,
      ]);
    },
    expectation(rules) {
      const returns = new Map(list(rules));
      return atPercent((selection) => returns.get(selection)?.percent);
    },
  };
}
