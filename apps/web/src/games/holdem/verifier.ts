import { holdem, type HoldemView } from '#core/games';
import type { GameVerifier } from '../../verify/verifier-types.js';

export const verifier: GameVerifier = {
  id: 'holdem',
  exampleMoves: 'call, check, raise 6, fold',
  parseMove: (type, [amount = ''], parseInteger) =>
    type === 'raise' || type === 'bet' ? { type: 'raise', to: parseInteger(amount) } : undefined,
  describeTable(publicView, seatViews) {
    const { board, pot, phase } = publicView as HoldemView;
    const holeCards = seatViews.map(({ seat, view }) => {
      const player = (view as HoldemView).players.find((candidate) => candidate.seat === seat);
      return `seat ${seat} holds ${player?.hole?.join(' ') ?? 'nothing'}`;
    });
    const summary =
      phase === 'OVER'
        ? holdem.describeResult(publicView as HoldemView)
        : `board ${board.join(' ') || 'empty'}; pot ${pot}`;
    return [...holeCards, summary].join('; ');
  },
};
