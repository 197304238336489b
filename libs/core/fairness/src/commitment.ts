import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** Hashes the seed's hex text, not its bytes, so that `printf SEED | sha256sum` checks it. */
export function computeCommitment(serverSeed: string): string {
  return sha256Hex(serverSeed);
}

/** The client seed of a shared round. JSON keeps ["ab", "c"] apart from ["a", "bc"]. */
export function combineClientSeeds(clientSeeds: readonly string[]): string {
  return sha256Hex(JSON.stringify(clientSeeds));
}
