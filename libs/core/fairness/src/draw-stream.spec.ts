import { createHmac } from 'node:crypto';
import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { combineClientSeeds } from './commitment.js';
import { DrawStream } from './draw-stream.js';

const seeds = fc.record({ serverSeed: fc.string(), clientSeed: fc.string({ unit: 'grapheme' }), nonce: fc.nat() });
// Bounds just above 2^31 skip almost every second word.
const bound = fc.oneof(fc.integer({ min: 1, max: 400 }), fc.integer({ min: 2 ** 31, max: 2 ** 32 }));
const bounds = fc.array(bound, { maxLength: 30 });

function* generateWords({ serverSeed, clientSeed, nonce }) {
  for (let block = 0; ; block++) {
    const digest = createHmac('sha256', serverSeed).update(`${clientSeed}:${nonce}:${block}`).digest();
    for (let offset = 0; offset < 32; offset += 4) yield BigInt(digest.readUInt32BE(offset));
  }
}

it("agrees with the scheme worked in BigInt on Node's own HMAC", async () => {
  const property = fc.property(seeds, bounds, (input, limits) => {
    const stream = new DrawStream(input);
    const source = generateWords(input);
    for (const limit of limits.map(BigInt)) {
      let product;
      do product = source.next().value * limit;
      while (product % 2n ** 32n < 2n ** 32n % limit);
      expect(stream.nextInt(Number(limit))).toBe(Number(product >> 32n));
    }
  });
  await fc.assert(property, { seed: 1 });
});

it('resumes from a saved position', async () => {
  const property = fc.property(seeds, bounds, bound, (input, before, next) => {
    const stream = new DrawStream(input);
    for (const limit of before) stream.nextInt(limit);
    expect(new DrawStream(input, stream.wordsUsed).nextInt(next)).toBe(stream.nextInt(next));
  });
  await fc.assert(property, { seed: 2 });
});

it('tells apart lists of client seeds that join to the same text', () => {
  expect(combineClientSeeds(['ab', 'c'])).not.toBe(combineClientSeeds(['a', 'bc']));
});
