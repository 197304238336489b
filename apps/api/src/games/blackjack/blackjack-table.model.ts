import { Field, ObjectType } from '@nestjs/graphql';
import type { BlackjackMoveName, BlackjackOffer, BlackjackPhase, BlackjackView } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { TableModel } from '../../tables/table.model.js';
import { BlackjackOutcomeModel } from './blackjack.model.js';

const BlackjackPhaseEnum = registerDescribedEnum<BlackjackPhase>('BlackjackPhase', 'How far a round has come.', {
  BETTING: 'No cards have been dealt.',
  INSURANCE: 'The dealer shows an ace, and each seat insures or declines.',
  PLAYING: 'The hands are played in turn.',
  OVER: 'Every hand has been paid.',
});

export const BlackjackMoveEnum = registerDescribedEnum<BlackjackMoveName>(
  'BlackjackMove',
  'What a player can do. All but BET go through `playBlackjack`.',
  {
    BET: 'Stake a hand, with `betBlackjack`.',
    TAKE_DOWN: 'Take the bet back before the deal.',
    HIT: 'Take a card.',
    STAND: 'Take no more.',
    DOUBLE: 'Stake as much again and take one last card.',
    SPLIT: 'Stake as much again and play two cards of equal value as two hands.',
    SURRENDER: 'Give the hand up for half its stake.',
    INSURE: "Stake half the hand on a blackjack under the dealer's ace.",
    DECLINE: 'Refuse insurance.',
  },
);

@ObjectType('BlackjackOffer', { description: 'A move that the viewer can make now.' })
class BlackjackOfferModel implements BlackjackOffer {
  @Field(() => BlackjackMoveEnum, { description: 'The move.' })
  move!: BlackjackMoveName;

  @Field(() => Chips, { description: 'The least that it stakes: 0 for a move that takes no chips.' })
  minStake!: number;

  @Field(() => Chips, { description: 'The most that the viewer can stake on it. Only a bet has a range.' })
  maxStake!: number;
}

@ObjectType('BlackjackPlay', { description: 'A round of blackjack as it stands.' })
class BlackjackPlayModel extends BlackjackOutcomeModel {
  @Field(() => BlackjackPhaseEnum, { description: 'How far it has come.' })
  phase!: BlackjackPhase;
}

@ObjectType('BlackjackTable', { implements: TableModel, description: 'A blackjack table, as one viewer sees it.' })
export class BlackjackTableModel extends TableModel {
  @Field(() => BlackjackPlayModel, { description: 'The running round, or the last one until the next bet.' })
  play!: BlackjackView;

  @Field(() => [BlackjackOfferModel], { description: 'What the viewer can do now, with the chips that they have.' })
  offers!: readonly BlackjackOffer[];
}
