import { assertDefined } from '#core/common';
import type { DrawSource } from '#core/fairness';
import { type Card, Shoe } from '../shared/cards.js';
import type { Payout, Stake, Transition } from '../shared/table-game.js';
import { calculateReturned } from './hand.js';
import { BLACKJACK_FIXED_RULES } from './rules.js';
import type { BlackjackPhase, BlackjackResult, BlackjackState, Hand } from './state.js';

/** A working copy of the state for the length of one action, which records the chips that move. */
export class Table {
  readonly isPrivate: boolean;
  readonly hands: Hand[];
  readonly shoe: Shoe;
  phase: BlackjackPhase;
  turn: number;
  dealer: readonly Card[];
  private nextPosition: number;
  private readonly stakes: Stake[] = [];
  private readonly payouts: Payout[] = [];

  constructor(state: BlackjackState, source: DrawSource) {
    this.isPrivate = state.isPrivate;
    this.hands = [...state.hands];
    this.shoe = new Shoe(BLACKJACK_FIXED_RULES.decks, state.dealt, source);
    this.phase = state.phase;
    this.turn = state.turn;
    this.dealer = state.dealer;
    this.nextPosition = state.nextPosition;
  }

  getHand(index = this.turn): Hand {
    return assertDefined(this.hands[index], () => `hand at index=${index}`);
  }

  /** Lists every field, because spreading polymorphic objects dominates the cost of a hand. */
  updateHand(index: number, changes: Partial<Omit<Hand, 'seat' | 'stake'>>): Hand {
    const hand = this.getHand(index);
    return (this.hands[index] = {
      seat: hand.seat,
      stake: hand.stake,
      positions: changes.positions ?? hand.positions,
      cards: changes.cards ?? hand.cards,
      isSplit: changes.isSplit ?? hand.isSplit,
      insurance: changes.insurance ?? hand.insurance,
      result: changes.result ?? hand.result,
      isAbandoned: changes.isAbandoned ?? hand.isAbandoned,
    });
  }

  /** Takes a stake for a new hand, and puts the hand at `index` in the playing order. */
  addHand(index: number, seat: number, stake: number, splitCards?: readonly Card[]): void {
    this.hands.splice(index, 0, {
      seat,
      stake,
      positions: [this.addStake(seat, splitCards ? 'split' : 'hand', stake)],
      cards: splitCards ?? [],
      isSplit: splitCards !== undefined,
      insurance: null,
      result: null,
      isAbandoned: false,
    });
  }

  dealTo(index: number): Hand {
    return this.updateHand(index, { cards: [...this.getHand(index).cards, this.shoe.deal()] });
  }

  dealToDealer(): void {
    this.dealer = [...this.dealer, this.shoe.deal()];
  }

  /** Returns the new bet's position. */
  addStake(seat: number, selection: string, stake: number): number {
    this.stakes.push({ position: this.nextPosition, seat, selection, stake });
    return this.nextPosition++;
  }

  addPayout(position: number, returned: number, refunded = false): void {
    this.payouts.push({ position, returned, refunded });
  }

  settleHand(index: number, result: BlackjackResult): void {
    const { positions, stake } = this.updateHand(index, { result });
    for (const position of positions) this.addPayout(position, calculateReturned(stake, result));
  }

  toTransition(advanced: boolean): Transition<BlackjackState> {
    const { isPrivate, phase, hands, turn, dealer, shoe, nextPosition, stakes, payouts } = this;
    const state = { isPrivate, phase, hands, turn, dealer, dealt: shoe.dealt, nextPosition };
    return { state, stakes, payouts, advanced };
  }
}
