import type { Card } from '../shared/cards.js';
import { formatHandCategory } from '../shared/poker-hands.js';
import type { Viewer } from '../shared/table-game.js';
import { getPaytable, type VideoPokerPaytable } from './odds.js';
import { validateMove } from './offer.js';
import { classifyHand, type VideoPokerHand } from './paytable.js';
import type { VideoPokerRules } from './rules.js';
import type { VideoPokerState } from './state.js';

export interface VideoPokerOffer {
  /** Null unless the viewer can bet now. */
  readonly bet: { readonly minStake: number; readonly maxStake: number } | null;
  readonly canDraw: boolean;
}

export interface VideoPokerView {
  readonly phase: VideoPokerState['phase'];
  readonly stake: number;
  readonly firstCards: readonly Card[];
  readonly held: readonly number[];
  readonly cards: readonly Card[];
  /** What `cards` make, before the draw too. */
  readonly hand: VideoPokerHand | null;
  readonly returned: number | null;
  readonly paytable: VideoPokerPaytable;
  readonly offer: VideoPokerOffer;
}

function getOffer(rules: VideoPokerRules, state: VideoPokerState, viewer: Viewer | null): VideoPokerOffer {
  if (!viewer) return { bet: null, canDraw: false };
  const limits = { minStake: rules.minStake, maxStake: Math.min(rules.maxStake, viewer.available) };
  const canBet = !validateMove(state, viewer.seat, 'bet') && limits.minStake <= limits.maxStake;
  return { bet: canBet ? limits : null, canDraw: !validateMove(state, viewer.seat, 'draw') };
}

export function getPlayerView(rules: VideoPokerRules, state: VideoPokerState, viewer: Viewer | null): VideoPokerView {
  const { phase, stake, firstCards, held, cards, returned } = state;
  return {
    phase,
    stake,
    firstCards,
    held,
    cards,
    hand: cards.length > 0 ? classifyHand(cards) : null,
    returned,
    paytable: getPaytable(rules),
    offer: getOffer(rules, state, viewer),
  };
}

export function describeHand({ cards, hand }: VideoPokerView): string {
  return hand ? `${cards.join(' ')}: ${formatHandCategory(hand)}` : 'no deal';
}
