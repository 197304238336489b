import type { Card } from '../shared/cards.js';
import type { Viewer } from '../shared/table-game.js';
import { calculateHandTotal, calculateReturned } from './hand.js';
import { getMoveCost, MOVE_TYPES, type MoveType, validateMove } from './moves.js';
import type { BlackjackRules } from './rules.js';
import { type BlackjackPhase, type BlackjackResult, type BlackjackState, type Hand, findHandToAct } from './state.js';

/** A move's `type` in upper case. */
export type BlackjackMoveName = Uppercase<MoveType>;

export interface BlackjackOffer {
  readonly move: BlackjackMoveName;
  /** Both are 0 for a move that takes no chips, and they differ only for a bet. */
  readonly minStake: number;
  readonly maxStake: number;
}

export interface BlackjackCardsView {
  readonly cards: readonly Card[];
  readonly total: number;
  readonly isSoft: boolean;
}

export interface BlackjackHandView extends BlackjackCardsView {
  readonly seat: number;
  /** With its double, without insurance. So is `returned`. */
  readonly stake: number;
  readonly isDoubled: boolean;
  readonly isSplit: boolean;
  readonly isToAct: boolean;
  readonly insuranceStake: number;
  readonly insuranceReturned: number | null;
  readonly result: BlackjackResult | null;
  readonly returned: number | null;
}

export interface BlackjackView {
  readonly phase: BlackjackPhase;
  /** Face-up cards only. */
  readonly dealer: BlackjackCardsView & { readonly hasHiddenCard: boolean };
  readonly hands: readonly BlackjackHandView[];
  readonly seatToAct: number | null;
  readonly offers: readonly BlackjackOffer[];
}

function toHandView(hand: Hand, isToAct: boolean): BlackjackHandView {
  const { seat, cards, stake, positions, isSplit, insurance, result } = hand;
  return {
    seat,
    cards,
    ...calculateHandTotal(cards),
    stake: stake * positions.length,
    isDoubled: positions.length > 1,
    isSplit,
    isToAct,
    insuranceStake: insurance?.stake ?? 0,
    insuranceReturned: insurance?.returned ?? null,
    result,
    returned: result === null ? null : calculateReturned(stake, result) * positions.length,
  };
}

function listOffers({ seat, available }: Viewer, rules: BlackjackRules, state: BlackjackState): BlackjackOffer[] {
  return MOVE_TYPES.filter((type) => validateMove(state, seat, type) === null)
    .map((type) => {
      const { minStake, maxStake } = getMoveCost(rules, state, type);
      return { move: type.toUpperCase() as BlackjackMoveName, minStake, maxStake: Math.min(maxStake, available) };
    })
    .filter(({ minStake, maxStake }) => minStake <= maxStake);
}

export function getPlayerView(rules: BlackjackRules, state: BlackjackState, viewer: Viewer | null): BlackjackView {
  const toAct = findHandToAct(state);
  const faceUp = state.phase === 'OVER' ? state.dealer : state.dealer.slice(0, 1);
  return {
    phase: state.phase,
    dealer: { cards: faceUp, ...calculateHandTotal(faceUp), hasHiddenCard: faceUp.length < state.dealer.length },
    hands: state.hands.map((hand) => toHandView(hand, hand === toAct)),
    seatToAct: toAct?.seat ?? null,
    offers: viewer ? listOffers(viewer, rules, state) : [],
  };
}

export function describeResult({ dealer, hands }: BlackjackView): string {
  if (dealer.cards.length === 0) return 'no deal';
  const show = ({ cards, total }: BlackjackCardsView): string => `${cards.join(' ')} (${total})`;
  const results = hands.map((hand) => `seat ${hand.seat} ${show(hand)} ${hand.result?.toLowerCase() ?? 'undecided'}`);
  return [`dealer ${show(dealer)}`, ...results].join('; ');
}
