import type { GameVerifier } from '../../verify/verifier-types.js';

export const verifier: GameVerifier = { id: 'coin', exampleSelection: 'heads' };
