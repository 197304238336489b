import type { GameVerifier } from '../../verify/verifier-types.js';

export const verifier: GameVerifier = { id: 'roulette', exampleSelection: 'split 17 20' };
