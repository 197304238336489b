import { scaleAndRoundDown } from '#core/common';
import { BEST_TOTAL, calculateHandTotal, getInsuranceCost, isNatural, startsWithAce } from './hand.js';
import { BLACKJACK_FIXED_RULES } from './rules.js';
import type { Table } from './table.js';

/** Like every function here, it advances until a player has something to decide or the round is over. */
export function dealRound(table: Table): void {
  if (table.hands.length === 0) {
    table.phase = 'OVER';
    return;
  }
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < table.hands.length; index++) table.dealTo(index);
    table.dealToDealer();
  }
  if (startsWithAce(table.dealer)) offerInsuranceFrom(table, 0);
  else peekHoleCard(table);
}

export function offerInsuranceFrom(table: Table, first: number): void {
  table.phase = 'INSURANCE';
  table.turn = table.hands.findIndex(
    (hand, index) => index >= first && !hand.isAbandoned && getInsuranceCost(hand) > 0,
  );
  if (table.turn < 0) peekHoleCard(table);
}

/** Only an ace or a ten can hide a blackjack, so peeking unconditionally is equivalent. */
function peekHoleCard(table: Table): void {
  const dealerHasNatural = isNatural(table.dealer);
  table.hands.forEach(({ cards, insurance }, index) => {
    if (insurance) {
      const returned = dealerHasNatural ? scaleAndRoundDown(insurance.stake, BLACKJACK_FIXED_RULES.insuranceReturn) : 0;
      table.updateHand(index, { insurance: { ...insurance, returned } });
      table.addPayout(insurance.position, returned);
    }
    if (isNatural(cards)) table.settleHand(index, dealerHasNatural ? 'PUSH' : 'BLACKJACK');
    else if (dealerHasNatural) table.settleHand(index, 'LOSE');
  });
  playFrom(table, 0);
}

export function playFrom(table: Table, first: number): void {
  table.phase = 'PLAYING';
  for (table.turn = first; table.turn < table.hands.length; table.turn++) {
    let hand = table.getHand();
    if (hand.result !== null) continue;
    if (hand.cards.length === 1) hand = table.dealTo(table.turn);
    const { total } = calculateHandTotal(hand.cards);
    const isDoubled = hand.positions.length > 1;
    const mustStand = isDoubled || hand.isAbandoned || (hand.isSplit && startsWithAce(hand.cards));
    if (total > BEST_TOTAL) table.settleHand(table.turn, 'BUST');
    else if (total < BEST_TOTAL && !mustStand) return;
  }
  showDown(table);
}

function showDown(table: Table): void {
  table.phase = 'OVER';
  if (table.hands.every(({ result }) => result !== null)) return;
  let dealerTotal: number;
  while ((dealerTotal = calculateHandTotal(table.dealer).total) < BLACKJACK_FIXED_RULES.dealerStandsOn)
    table.dealToDealer();
  const toBeat = dealerTotal > BEST_TOTAL ? 0 : dealerTotal;
  table.hands.forEach(({ cards, result }, index) => {
    if (result !== null) return;
    const { total } = calculateHandTotal(cards);
    if (total === toBeat) table.settleHand(index, 'PUSH');
    else table.settleHand(index, total > toBeat ? 'WIN' : 'LOSE');
  });
}
