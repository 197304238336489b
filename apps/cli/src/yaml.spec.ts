import { expect, test } from '@jest/globals';
import { parseYaml } from './yaml.js';

const createAliasChain = (leaf) =>
  Array.from(
    { length: 25 },
    (_, level) => `a${level}: &a${level} ${level ? `[*a${level - 1}, *a${level - 1}]` : leaf}`,
  ).join('\n');

test.each([
  ['price: 50000', 50_000],
  ['price: 50.0', 50],
  ['price: 1.25', 1.25],
  ['price: 0.500', 0.5],
  ['price: 1e3', 1_000],
  ['name: "1.000" # was 2.000\nprice: 5', 5],
  ['{"price":5,"onSale":true}', 5],
  ['base: &base 7\nprice: *base', 7],
])('reads %j', (text, price) => {
  expect(parseYaml(text)).toMatchObject({ price });
});

test.each([
  ['# Prices\nprice: 50.000', 'line 2: 50.000 is ambiguous: write 50000 or 50'],
  ['{"fourAlike": 1.500}', 'write 1500 or 1.5'],
  ['{ minStake: 1,000, maxStake: 2,000 }', 'write 1,000 in decimal digits'],
  ['%YAML 1.1\n---\nprice: 010', 'write 010 in decimal digits'],
  ['%YAML 1.1\n---\nturnTimeoutMs: 30:00', 'write 30:00 in decimal digits'],
  ['price: *missing', 'has no anchor'],
])('refuses %j', (text, message) => {
  expect(() => parseYaml(text)).toThrow(message);
});

test.each([
  ['250 kB of ]', ']'.repeat(250_000), 'at most 20000'],
  ['250 kB of [', '['.repeat(250_000), 'nested at most 32'],
  ['nested block sequences', '- '.repeat(100_000), 'nested at most 32'],
  ['25,000 keys', Array.from({ length: 25_000 }, (_, index) => `k${index}: 1`).join('\n'), 'at most 20000'],
  ['an alias cycle', 'a: &a [*a, *a]', 'nested at most 32'],
  ['exponential aliases of a scalar', createAliasChain('x'), 'aliases expand'],
  ['exponential aliases of an empty list', createAliasChain('[]'), 'aliases expand'],
  ['aliases of a long string', `a: &a ${'x'.repeat(100_000)}\nb: [*a, *a, *a]`, 'aliases expand'],
])('refuses %s', (_, text, message) => {
  expect(() => parseYaml(text)).toThrow(message);
});

test('reads a full catalogue, and values nested to the limit', () => {
  const item = { id: 'cap', kind: 'HAT', name: 'Cap', price: 5, emoji: null, colour: '#ffffff', onSale: true };
  expect(parseYaml(JSON.stringify(Array(200).fill(item), null, 2))).toHaveLength(200);
  expect(parseYaml(`${'['.repeat(32)}1${']'.repeat(32)}`).flat(32)).toEqual([1]);
});
