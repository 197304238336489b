import type { GameVerifier } from '../../verify/verifier-types.js';

export const verifier: GameVerifier = {
  id: 'video_poker',
  exampleMoves: 'bet 10, hold 1 3',
  parseMove: (type, cards, parseInteger) =>
    type === 'hold' ? { type: 'draw', hold: cards.map((card) => parseInteger(card) - 1) } : undefined,
  describeMove: (move) => {
    const { hold } = move as { hold?: number[] };
    return hold && `holding ${hold.length > 0 ? `cards ${hold.map((index) => index + 1).join(' ')}` : 'none'}`;
  },
};
