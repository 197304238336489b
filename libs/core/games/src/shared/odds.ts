/** An exact fraction in lowest terms. Its parts are decimal text because they can exceed 2^53. */
export interface Fraction {
  readonly numerator: string;
  readonly denominator: string;
  readonly percent: number;
}

function calculateGcd(a: bigint, b: bigint): bigint {
  return b === 0n ? a : calculateGcd(b, a % b);
}

export function createFraction(numerator: bigint, denominator: bigint): Fraction {
  const divisor = calculateGcd(numerator, denominator);
  return {
    numerator: String(numerator / divisor),
    denominator: String(denominator / divisor),
    percent: Number((numerator * 10n ** 14n) / denominator) / 1e12,
  };
}

export function getComplement({ numerator, denominator }: Fraction): Fraction {
  return createFraction(BigInt(denominator) - BigInt(numerator), BigInt(denominator));
}
