import type { Receipt } from '#core/verifier';

/** Undefined until the receipt has its server seed. The receipt is in the URL fragment, which no server receives. */
export function createVerifierLink(receipt: unknown): string | undefined {
  return (receipt as Receipt).serverSeed ? `/verify#${encodeURIComponent(JSON.stringify(receipt))}` : undefined;
}
