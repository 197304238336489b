import { listBoundaryValues, type TableFixture } from '../shared/properties.fixture.js';
import type { HoldemMove, HoldemState, HoldemView } from './index.js';

const createSetup = (stacks: number[]) => ({
  isPrivate: false,
  stacks: stacks.map((chips, index) => ({ seat: (index + 7) % 9, chips })),
});

export const fixture: TableFixture<HoldemState, HoldemMove, HoldemView> = {
  setups: [
    [40, 200],
    [1, 9],
    [30, 1, 30],
    [7, 200, 12, 90],
    [200, 3, 41, 5, 150, 60, 2, 18, 200],
  ].map(createSetup),
  listCandidateMoves: ({ offer }) => [
    ...(['fold', 'check', 'call'] as const).map((type) => ({ type })),
    ...listBoundaryValues(offer?.minRaiseTo ?? 4, offer?.maxRaiseTo ?? 40).map((to) => ({
      type: 'raise' as const,
      to,
    })),
  ],
  isOffered({ offer }, move) {
    if (!offer?.moves.some((name) => name === move.type.toUpperCase())) return false;
    if (move.type !== 'raise') return true;
    return Number.isInteger(move.to) && move.to >= offer.minRaiseTo! && move.to <= offer.maxRaiseTo!;
  },
  alterHiddenState(state, viewer) {
    const isShowdown = state.phase === 'OVER' && state.players.filter(({ hasFolded }) => !hasFolded).length > 1;
    const players = state.players.map((player) =>
      player.seat === viewer || (isShowdown && !player.hasFolded)
        ? player
        : { ...player, hole: player.hole.map((card) => (card === 'Kd' ? 'As' : 'Kd')) },
    );
    return { ...state, players, dealt: state.dealt.map((_place, index) => index) };
  },
};
