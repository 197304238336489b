import { listBoundaryValues, PRIVATE_TABLE, SHARED_TABLE, type TableFixture } from '../shared/properties.fixture.js';
import type { BlackjackMove, BlackjackState, BlackjackView } from './index.js';
import { DECISIONS } from './moves.js';

export const fixture: TableFixture<BlackjackState, BlackjackMove, BlackjackView> = {
  setups: [PRIVATE_TABLE, SHARED_TABLE],
  listCandidateMoves: ({ offers }) => [
    ...listBoundaryValues(1, offers.find(({ move }) => move === 'BET')?.maxStake ?? 100).map((stake) => ({
      type: 'bet' as const,
      stake,
    })),
    ...(['take_down', ...DECISIONS] as const).map((type) => ({ type })),
  ],
  isOffered({ offers }, move) {
    const offer = offers.find((offered) => offered.move === move.type.toUpperCase());
    if (!offer || move.type !== 'bet') return offer !== undefined;
    return Number.isInteger(move.stake) && move.stake >= offer.minStake && move.stake <= offer.maxStake;
  },
  alterHiddenState(state) {
    const [faceUp, faceDown] = state.dealer;
    const dealer = faceDown && state.phase !== 'OVER' ? [faceUp!, faceDown === 'Kd' ? 'As' : 'Kd'] : state.dealer;
    return { ...state, dealer, dealt: state.dealt.map((_place, index) => index) };
  },
};
