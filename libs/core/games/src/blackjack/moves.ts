import { z } from 'zod';
import type { RefusalCode, StakeLimits } from '#core/common';
import { getBlackjackCardValue, getInsuranceCost } from './hand.js';
import { BLACKJACK_FIXED_RULES, type BlackjackRules } from './rules.js';
import { type BlackjackState, type Hand, findHandToAct } from './state.js';

export const DECISIONS = ['hit', 'stand', 'double', 'split', 'surrender', 'insure', 'decline'] as const;
export type Decision = (typeof DECISIONS)[number];

export const blackjackMoveSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('bet'), stake: z.number() }),
  z.strictObject({ type: z.enum(['take_down', ...DECISIONS]) }),
]);

export type BlackjackMove = z.output<typeof blackjackMoveSchema>;
export type MoveType = BlackjackMove['type'];

export const MOVE_TYPES: readonly MoveType[] = ['bet', 'take_down', ...DECISIONS];

type RuleViolation = readonly [code: RefusalCode, message: string];

/** Why this seat may not make this move, or null if it may. It both enforces moves and lists them. */
export function validateMove(state: BlackjackState, seat: number, type: MoveType): RuleViolation | null {
  if (type === 'bet' || type === 'take_down') return validateBettingMove(state, seat, type);
  const hand = findHandToAct(state);
  if (!hand) return ['NOT_ON_OFFER', state.phase === 'OVER' ? 'The round is over.' : 'No cards have been dealt yet.'];
  if (hand.seat !== seat) return ['NOT_YOUR_TURN', `It is the turn of seat ${hand.seat}.`];
  const cause = validateDecision(state, hand, type);
  return cause === null ? null : ['NOT_ON_OFFER', cause];
}

function validateBettingMove({ phase, hands }: BlackjackState, seat: number, type: MoveType): RuleViolation | null {
  if (phase !== 'BETTING') return ['BETTING_CLOSED', 'Betting has closed for this round.'];
  const hasBet = hands.some((hand) => hand.seat === seat);
  if (type === 'take_down') return hasBet ? null : ['NOTHING_TO_CANCEL', 'You have no bet to take down.'];
  return hasBet ? ['NOT_ON_OFFER', 'A seat has one bet a round. Take yours down to change it.'] : null;
}

function validateDecision({ phase, hands }: BlackjackState, hand: Hand, decision: Decision): string | null {
  const answersInsurance = decision === 'insure' || decision === 'decline';
  if (phase === 'INSURANCE') return answersInsurance ? null : 'The dealer shows an ace: insure or decline first.';
  if (answersInsurance) return 'Insurance is offered only under an ace, before the dealer peeks.';
  if (decision === 'hit' || decision === 'stand') return null;
  if (hand.cards.length > 2) return `You can ${decision} only on the first two cards. Hit or stand.`;
  if (decision === 'double') return null;
  if (decision === 'surrender') return hand.isSplit ? 'A split hand cannot surrender.' : null;

  const [first, second] = hand.cards.map(getBlackjackCardValue);
  if (first !== second) return 'Only two cards of equal value can be split.';
  const held = hands.filter(({ seat }) => seat === hand.seat).length;
  return held < BLACKJACK_FIXED_RULES.maxHands ? null : `A seat can split into at most ${held} hands.`;
}

/** The chips that a move on offer takes from the wallet. */
export function getMoveCost(rules: BlackjackRules, state: BlackjackState, type: MoveType): StakeLimits {
  if (type === 'bet') return rules;
  const hand = findHandToAct(state);
  let cost = 0;
  if (hand && type === 'insure') cost = getInsuranceCost(hand);
  if (hand && (type === 'double' || type === 'split')) cost = hand.stake;
  return { minStake: cost, maxStake: cost };
}
