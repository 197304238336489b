import type { AnimationStep } from '../../tables/animation-queue.js';
import type { Hand, View } from './api.js';

const CARD_MS = 260;
const DEALER_DRAW_MS = 600;

export const getDealerStepName = (index: number): string => `dealer ${index}`;

/** For each hand, a name for each card. A split moves a card to another hand, and its name goes with it. */
export function listHandStepNames(hands: readonly Hand[]): string[][] {
  const seen: string[] = [];
  return hands.map(({ seat, cards }) =>
    cards.map((card) => {
      const name = `${seat} ${card}`;
      seen.push(name);
      return `${name} ${seen.filter((other) => other === name).length}`;
    }),
  );
}

export function listAnimationSteps({ play: { dealer, hands } }: View): AnimationStep[] {
  const handStepNames = listHandStepNames(hands);
  const dealerStepNames = dealer.cards.map((_card, index) => getDealerStepName(index));
  const dealt = [
    ...handStepNames.flatMap((names) => names.slice(0, 1)),
    ...dealerStepNames.slice(0, 1),
    ...handStepNames.flatMap((names) => names.slice(1)),
  ];
  return [
    ...dealt.map((name): AnimationStep => [name, CARD_MS]),
    ...dealerStepNames.slice(1).map((name): AnimationStep => [name, DEALER_DRAW_MS]),
  ];
}
