import { Field, ObjectType } from '@nestjs/graphql';
import type { HoldemOffer, HoldemPhase, HoldemView } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { TableModel } from '../../tables/table.model.js';
import { HoldemPhaseEnum } from './holdem-parts.model.js';
import { HoldemOutcomeModel } from './holdem.model.js';

export type HoldemMoveName = HoldemOffer['moves'][number];

export const HoldemMoveEnum = registerDescribedEnum<HoldemMoveName>(
  'HoldemMove',
  'What a player can do on their turn.',
  {
    FOLD: 'Give the hand up.',
    CHECK: 'Pass, with no bet to match.',
    CALL: 'Match the bet.',
    RAISE: 'Bet or raise, to the amount in `to`.',
  },
);

@ObjectType('HoldemOffer', { description: 'What the viewer can do on their turn.' })
class HoldemOfferModel implements HoldemOffer {
  @Field(() => [HoldemMoveEnum], { description: 'The moves on offer.' })
  moves!: readonly HoldemMoveName[];

  @Field(() => Chips, { description: 'The chips that a call adds. 0 when the viewer can check.' })
  toCall!: number;

  @Field(() => Chips, { nullable: true, description: 'The least that they can bet or raise to. Null if they cannot.' })
  minRaiseTo!: number | null;

  @Field(() => Chips, { nullable: true, description: 'The most, which puts them all in.' })
  maxRaiseTo!: number | null;
}

@ObjectType('HoldemPlay', { description: "A hand of hold'em, as one viewer sees it." })
export class HoldemPlayModel extends HoldemOutcomeModel {
  @Field(() => HoldemPhaseEnum, { description: 'How far it has come.' })
  phase!: HoldemPhase;
}

@ObjectType('HoldemTable', { implements: TableModel, description: "A hold'em table, as one viewer sees it." })
export class HoldemTableModel extends TableModel {
  @Field(() => HoldemPlayModel, { description: 'The running hand, or the last one until the next deal.' })
  play!: HoldemView;

  @Field(() => HoldemOfferModel, { nullable: true, description: "Null unless it is the viewer's turn." })
  offer!: HoldemOffer | null;
}
