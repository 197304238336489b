import { craps, type CrapsView } from '#core/games';
import type { GameVerifier } from '../../verify/verifier-types.js';

export const verifier: GameVerifier = {
  id: 'craps',
  exampleMoves: 'bet 10 pass, roll, bet 20 odds pass, roll',
  describeTable(view) {
    const { point } = view as CrapsView;
    return `${craps.describeResult(view as CrapsView)}${point ? `; the point is ${point}` : ''}`;
  },
};
