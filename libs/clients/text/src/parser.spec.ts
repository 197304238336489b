import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { Refusal } from '#core/common';
import { COMMANDS } from './commands/index.js';
import { GAMES } from './games/index.js';
import { parseCommand } from './parser.js';

const SEEDED = { seed: 9, numRuns: 2_000 };
const CASES = [
  ['play slots 10', { name: 'play', game: 'slots', amount: 10 }],
  ['play video poker 5', { name: 'play', game: 'video_poker', amount: 5 }],
  ["join hold'em 1,000", { name: 'join', game: 'holdem', amount: 1000 }],
  ['flip 5 heads', { name: 'flip', text: 'heads', amount: 5 }],
  ['bet 10 split 17,20', { name: 'bet', amount: 10, text: 'split 17 20' }],
  ['raise to 8', { name: 'raise', amount: 8 }],
  ['top up 20', { name: 'topup', amount: 20 }],
  ['hold 1 3', { name: 'hold', text: '1 3' }],
  ['', { name: 'help' }],
];

test.each(CASES)('parses "%s" in any letter case and spacing', async (line, command) => {
  const gap = fc.string({ unit: fc.constantFrom(' ', '\t', '\u00a0', '\r'), minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(gap, fc.mixedCase(fc.constant(line)), (space, typed) => {
      expect(parseCommand(space + typed.replaceAll(' ', space) + space)).toEqual(command);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test.each([
  ['blance', 'Did you mean "balance"?'],
  ['play slost 10', 'Did you mean "slots"?'],
  ['flip head 5', 'Did you mean "heads"?'],
  ['constructor', 'Type "help"'],
  ['play slots', '"play GAME CHIPS"'],
  ['deposit 1 000', '"deposit CHIPS"'],
  ...['0', '-5', '2.5', '1e3', '0x10', '9999999999'].map((stake) => [`play slots ${stake}`, 'not a whole number']),
  ['x'.repeat(201), 'at most 200'],
])('explains "%s"', (line, advice) => {
  expect(() => parseCommand(line)).toThrow(advice);
});

test('any line is a command or a short refusal, and an amount is always one that was typed', async () => {
  const word = fc.oneof(
    fc.constantFrom(...Object.keys(COMMANDS)),
    fc.constantFrom(...GAMES.map(({ id }) => id), 'heads', '__proto__'),
    fc.integer({ min: -5, max: 500 }).map(String),
    fc.string({ unit: 'binary', maxLength: 8 }),
    fc.string({ unit: fc.constantFrom('\0', '\ud83c', '\udfb0', '🎰', '\ufdfa', '\u202e', '\u001b'), maxLength: 60 }),
    fc.bigInt({ min: 10n ** 9n, max: 10n ** 60n }).map(String),
    fc.constantFrom('1e309', 'Infinity', 'NaN', '9007199254740993'),
  );
  let amountCount = 0;
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), (words) => {
      let command;
      try {
        command = parseCommand(words.join(' '));
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        expect(error.message.length).toBeLessThan(400);
        return;
      }
      expect(Object.keys(COMMANDS)).toContain(command.name);
      if (command.amount === undefined) return;
      amountCount++;
      expect(command.amount).toBeGreaterThan(0);
      expect(command.amount).toBeLessThanOrEqual(500);
      expect(words).toContain(String(command.amount));
    }),
    { ...SEEDED, numRuns: 5_000 },
  );
  expect(amountCount).toBeGreaterThan(0);
});

test('no game overrides a command or a bet keyword of another', () => {
  for (const [name, definition] of GAMES.flatMap(({ commands = {} }) => Object.entries(commands))) {
    expect(COMMANDS[name]).toBe(definition);
  }
  const keywords = GAMES.flatMap(({ bet }) => bet?.keywords ?? []);
  expect(keywords).toEqual([...new Set(keywords)]);
});
