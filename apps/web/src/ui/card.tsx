import './card.css';
import type { VNode } from 'preact';

const RANKS: Record<string, string | undefined> = { A: 'Ace', K: 'King', Q: 'Queen', J: 'Jack', T: '10' };
const SUITS: Record<string, readonly [name: string, sign: string] | undefined> = {
  s: ['spades', '♠'],
  h: ['hearts', '♥'],
  d: ['diamonds', '♦'],
  c: ['clubs', '♣'],
};

export const formatCardName = ([rank = '', suit = '']: string): string =>
  `${RANKS[rank] ?? rank} of ${SUITS[suit]?.[0] ?? ''}`;

/** A card such as `As` or `Td`, or without one, a card that lies face down. */
export function Card({ card }: { card?: string }): VNode {
  if (!card) return <span class="card back" role="img" aria-label="Face-down card" />;
  const [rank, suit = ''] = card;
  // The variation selector stops phones from drawing the suit as an emoji.
  const sign = `${SUITS[suit]?.[1] ?? ''}\uFE0E`;
  return (
    <span class={`card suit-${suit}`} role="img" aria-label={formatCardName(card)}>
      <b>{rank === 'T' ? 10 : rank}</b>
      <i>{sign}</i>
      <span>{sign}</span>
    </span>
  );
}

export function Cards({ cards, faceDown = 0 }: { cards: readonly string[]; faceDown?: number }): VNode {
  return (
    <span class="cards">
      {cards.map((card, index) => (
        <Card key={`${index} ${card}`} card={card} />
      ))}
      {Array.from({ length: faceDown }, (_, index) => (
        <Card key={index} />
      ))}
    </span>
  );
}
