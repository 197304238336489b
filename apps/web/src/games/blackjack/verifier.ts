import type { GameVerifier } from '../../verify/verifier-types.js';

export const verifier: GameVerifier = { id: 'blackjack', exampleMoves: 'bet 10, hit, stand' };
