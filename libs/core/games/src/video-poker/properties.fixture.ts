import { listBoundaryValues, PRIVATE_TABLE, type TableFixture } from '../shared/properties.fixture.js';
import type { VideoPokerMove, VideoPokerState, VideoPokerView } from './index.js';

const HOLDS = [[], [2], [4, 0], [1, 2, 3], [0, 1, 2, 3, 4], [1, 1], [5], [-1]];

export const fixture: TableFixture<VideoPokerState, VideoPokerMove, VideoPokerView> = {
  setups: [PRIVATE_TABLE],
  listCandidateMoves: ({ offer }) => [
    ...listBoundaryValues(1, offer.bet?.maxStake ?? 100).map((stake) => ({ type: 'bet' as const, stake })),
    ...HOLDS.map((hold) => ({ type: 'draw' as const, hold })),
  ],
  isOffered({ offer: { bet, canDraw }, cards }, move) {
    if (move.type === 'draw') {
      return (
        canDraw && move.hold.every((cardIndex, index) => cardIndex in cards && move.hold.indexOf(cardIndex) === index)
      );
    }
    return bet !== null && Number.isInteger(move.stake) && move.stake >= bet.minStake && move.stake <= bet.maxStake;
  },
  // Every card in the state is face up, so only the shoe's own record is left to change.
  alterHiddenState: (state) => ({ ...state, dealt: state.dealt.map((_place, index) => index) }),
};
