import { listBoundaryValues, PRIVATE_TABLE, SHARED_TABLE, type TableFixture } from '../shared/properties.fixture.js';
import { CRAPS_SELECTIONS, type CrapsMove, type CrapsState, type CrapsView } from './index.js';

export const fixture: TableFixture<CrapsState, CrapsMove, CrapsView> = {
  rules: { maxBetsPerSeat: 6 },
  setups: [PRIVATE_TABLE, SHARED_TABLE],
  listCandidateMoves: ({ offers, bets }) => [
    { type: 'roll' },
    ...[0, 1, ...bets.map(({ position }) => position)].map((position) => ({ type: 'take_down' as const, position })),
    ...CRAPS_SELECTIONS.flatMap(({ selection }) => {
      const offer = offers.find((offered) => offered.selection === selection);
      const stakes = offer ? listBoundaryValues(offer.minStake, offer.maxStake) : [6];
      return stakes.map((stake) => ({ type: 'bet' as const, selection, stake }));
    }),
  ],
  isOffered({ offers, bets, canRoll }, move) {
    if (move.type === 'roll') return canRoll;
    if (move.type === 'take_down') return bets.some((bet) => bet.position === move.position && bet.canTakeDown);
    const offer = offers.find(({ selection }) => selection === move.selection);
    return !!offer && Number.isInteger(move.stake) && move.stake >= offer.minStake && move.stake <= offer.maxStake;
  },
  alterHiddenState: (state, seat) => ({ ...state, bets: state.bets.filter((bet) => bet.seat === seat) }),
};
