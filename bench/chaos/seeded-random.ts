import { assertDefined } from '#core/common';
import { DrawStream } from '#core/fairness';

/** Seeded choices. Each `purpose` has a sequence of its own, so no actor's timing changes another's choices. */
export class SeededRandom {
  private readonly stream: DrawStream;

  constructor(seed: number, purpose: string) {
    this.stream = new DrawStream({ serverSeed: String(seed), clientSeed: purpose, nonce: 0 });
  }

  nextIntBetween(min: number, max: number): number {
    return min + this.stream.nextInt(max - min + 1);
  }

  isOneIn(count: number): boolean {
    return this.nextIntBetween(1, count) === 1;
  }

  pick<T>(items: readonly T[]): T {
    return assertDefined(items[this.nextIntBetween(0, items.length - 1)], 'something to pick');
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.nextIntBetween(0, left.length - 1), 1));
  }
}
