import { ApiError } from './api-error.js';
import type { CasinoClient } from './casino-client.js';

interface SeedPairState {
  readonly clientSeedByHouse: boolean;
  readonly nextCommitment: string;
}

const SEED_PAIR_QUERY = '{ me { seedPair { clientSeedByHouse nextCommitment } } }';
const ROTATE_MUTATION = `mutation ($input: RotateSeedInput!) {
  rotateSeed(input: $input) { ... on Refusal { code message } }
}`;

/** The pair was rotated in the meantime, or cannot be rotated until its open round ends. */
const EXPECTED_REFUSALS: readonly string[] = ['COMMITMENT_CHANGED', 'ROUND_IN_PROGRESS'];

/**
 * Replaces a client seed that the house generated with `clientSeed`, which the house must not be able to predict.
 * A seed that the player chose is kept, even one set during this call: `expectedCommitment` then no longer matches.
 * While a round from the pair is open, nothing changes, so call it before each stake.
 */
export async function replaceHouseSeed(client: Pick<CasinoClient, 'request'>, clientSeed: string): Promise<void> {
  const { seedPair } = (await client.request<{ me: { seedPair: SeedPairState } }>(SEED_PAIR_QUERY)).me;
  if (!seedPair.clientSeedByHouse) return;
  const input = { clientSeed, expectedCommitment: seedPair.nextCommitment };
  const { rotateSeed } = await client.request<{ rotateSeed: { code?: string; message: string } }>(ROTATE_MUTATION, {
    input,
  });
  const { code, message } = rotateSeed;
  if (code !== undefined && !EXPECTED_REFUSALS.includes(code)) throw new ApiError({ message, extensions: { code } });
}
