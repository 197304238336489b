import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { assert, scaleAndRoundDown } from '#core/common';

/** All the randomness that a game may use. */
export interface DrawSource {
  /** A uniform whole number from 0 to `bound - 1`. */
  nextInt(bound: number): number;
}

export interface DrawSeeds {
  readonly serverSeed: string;
  readonly clientSeed: string;
  readonly nonce: number;
}

export const WORD_RANGE = 2 ** 32;
const WORDS_PER_BLOCK = 8;

/** HMAC-SHA256 of `clientSeed:nonce:block`, read as big-endian 32-bit words. */
export class DrawStream implements DrawSource {
  private block: { index: number; bytes: DataView } | undefined;

  /** `wordsUsed` resumes a stream where an earlier transaction left it. */
  constructor(
    private readonly seeds: DrawSeeds,
    public wordsUsed = 0,
  ) {}

  nextInt(bound: number): number {
    assert(Number.isInteger(bound) && bound >= 1 && bound <= WORD_RANGE, 'bound is an integer from 1 to 2^32');
    for (;;) {
      const word = this.nextWord();
      // Skipping these few words leaves every result with the same number of words.
      if (Math.imul(word, bound) >>> 0 >= WORD_RANGE % bound) return scaleAndRoundDown(word, bound, WORD_RANGE);
    }
  }

  private nextWord(): number {
    const index = Math.floor(this.wordsUsed / WORDS_PER_BLOCK);
    if (this.block?.index !== index) {
      const { serverSeed, clientSeed, nonce } = this.seeds;
      const digest = hmac(sha256, utf8ToBytes(serverSeed), utf8ToBytes(`${clientSeed}:${nonce}:${index}`));
      this.block = { index, bytes: new DataView(digest.buffer, digest.byteOffset) };
    }
    return this.block.bytes.getUint32((this.wordsUsed++ % WORDS_PER_BLOCK) * 4);
  }
}
