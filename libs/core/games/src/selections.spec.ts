import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { Refusal } from '#core/common';
import { CRAPS_SELECTIONS, findCrapsSelection } from './craps/layout.js';
import { ROULETTE_SELECTIONS } from './roulette/layout.js';
import { findSelection } from './roulette/selection.js';

const RUNS = { seed: 20_270_104, numRuns: 1_500 };
const UNUSUAL_TOKENS = [
  ' ',
  ',',
  '-',
  '_',
  "'",
  '\0',
  '\ud800',
  '🎲',
  '٣',
  '00',
  '-1',
  '1e1',
  '__proto__',
  'constructor',
];

describe.each([
  ['roulette', ROULETTE_SELECTIONS.map(({ name }) => name), (text: string) => findSelection(text).name],
  ['craps', CRAPS_SELECTIONS.map(({ selection }) => selection), (text: string) => findCrapsSelection(text).selection],
])('%s selections', (_game, names, parse) => {
  const anyName = fc.constantFrom(...names);
  const extractNumbers = (text: string) => (text.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);

  function expectNameOrRefusal(text: string): void {
    let name: string;
    try {
      name = parse(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      expect(error.code).toBe('INVALID_SELECTION');
      expect(error.message).toMatch(/^[^\0\p{Cs}]{1,600}$/u);
      return;
    }
    expect(names).toContain(name);
    // Lenient parsing must never select a number that is not in the input.
    expect(extractNumbers(name)).toEqual(extractNumbers(text));
  }

  it('reads any text as a selection with the numbers typed, or refuses it', async () => {
    const piece = fc.oneof(
      fc.constantFrom(...new Set(names.flatMap((name) => name.split(/[ _]/)))),
      fc.constantFrom(...UNUSUAL_TOKENS),
    );
    const shuffled = fc.tuple(fc.array(piece, { maxLength: 6 }), fc.constantFrom('', ' '));
    const damaged = fc.tuple(anyName, fc.nat(20), fc.nat(2), piece);
    const anyText = fc.oneof(
      fc.string({ unit: 'binary' }),
      shuffled.map(([pieces, gap]) => pieces.join(gap)),
      damaged.map(
        ([name, index, deleteCount, inserted]) => name.slice(0, index) + inserted + name.slice(index + deleteCount),
      ),
    );
    await fc.assert(fc.property(anyText, expectNameOrRefusal), RUNS);
  });

  it('reads a selection alike in any letter case and spacing', async () => {
    const anyGap = fc.constantFrom(' ', '  ', '\t', '\u00a0', ', ', '\r\n');
    const property = fc.property(anyName, anyGap, (name, gap) => {
      expect(parse(gap + name.toUpperCase().replaceAll(' ', gap) + gap)).toBe(name);
    });
    await fc.assert(property, { ...RUNS, numRuns: 500 });
  });

  it('refuses a very long text without reading it', () => {
    for (const piece of UNUSUAL_TOKENS) expect(() => parse(`${names[0]}${piece.repeat(1_000_000)}`)).toThrow(Refusal);
  });
});
