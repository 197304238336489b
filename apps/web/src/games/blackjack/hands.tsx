import type { VNode } from 'preact';
import { Chip } from '../../play/stake.js';
import type { Table } from '../../tables/table.js';
import { Cards } from '../../ui/card.js';
import { formatChips, formatEnumName } from '../../ui/format.js';
import { PlayerName } from '../../ui/player-name.js';
import type { Hand, View } from './api.js';
import { getDealerStepName, listHandStepNames } from './animation-steps.js';

const RESULT_CLASSES = {
  BLACKJACK: 'positive',
  WIN: 'positive',
  PUSH: '',
  SURRENDER: 'negative',
  LOSE: 'negative',
  BUST: 'negative',
};

export const formatTotal = ({ total, isSoft }: { total: number; isSoft: boolean }): string =>
  isSoft && total < 21 ? `soft ${total}` : String(total);

export function Dealer({ table: { view, isShown } }: { table: Table<View> }): VNode {
  const { dealer } = view.play;
  const cards = dealer.cards.filter((_card, index) => isShown(getDealerStepName(index)));
  const isFullyShown = cards.length > 0 && cards.length === dealer.cards.length;
  return (
    <section class="dealer" aria-label="Dealer">
      <Cards cards={cards} faceDown={cards.length === 1 ? 1 : 0} />
      <span class="tag">
        Dealer {isFullyShown && !dealer.hasHiddenCard && (dealer.total > 21 ? `bust, ${dealer.total}` : dealer.total)}
      </span>
    </section>
  );
}

function PlayerHand({ hand, cards, isSettled }: { hand: Hand; cards: string[]; isSettled: boolean }): VNode {
  const isFullyShown = cards.length > 0 && cards.length === hand.cards.length;
  const result = isSettled || (isFullyShown && hand.result === 'BUST') ? hand.result : null;
  return (
    <div class={`hand ${hand.isToAct && isSettled ? 'to-act' : ''}`}>
      <Cards cards={cards} />
      <div class="row">
        <span role="img" aria-label={`${hand.stake} staked`}>
          <Chip key={hand.stake} amount={hand.stake} />
        </span>
        {isFullyShown && (
          <span class={`tag ${result ? RESULT_CLASSES[result] : ''}`}>
            {result === 'BLACKJACK'
              ? 'Blackjack'
              : result
                ? `${hand.total} · ${formatEnumName(result)}`
                : formatTotal(hand)}
          </span>
        )}
      </div>
      {hand.insuranceStake > 0 && <span class="tag">Insured for {formatChips(hand.insuranceStake)}</span>}
    </div>
  );
}

export function Seats({ table: { view, isShown, isAnimating } }: { table: Table<View> }): VNode {
  const { hands } = view.play;
  const steps = listHandStepNames(hands);
  return (
    <ul class={`boxes ${view.seats.length > 2 ? 'compact' : ''}`} aria-label="Seats">
      {view.seats.map(({ number, player, status }) => (
        <li key={number} class={number === view.mySeat ? 'own' : ''}>
          <div class="hands">
            {hands.map((hand, index) => {
              const cards = hand.cards.filter((_card, cardIndex) => isShown(steps[index]?.[cardIndex] ?? ''));
              return hand.seat === number && <PlayerHand hand={hand} cards={cards} isSettled={!isAnimating} />;
            })}
            {!hands.some(({ seat }) => seat === number) && <span class="betting-circle" />}
          </div>
          <PlayerName {...player} />
          {status === 'LEAVING' && <span class="tag">Leaving</span>}
        </li>
      ))}
    </ul>
  );
}
