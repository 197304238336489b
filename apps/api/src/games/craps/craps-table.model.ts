import { Field, Int, ObjectType } from '@nestjs/graphql';
import type { CrapsBetView, CrapsOffer, CrapsPhase, CrapsView } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { TableModel } from '../../tables/table.model.js';
import { CrapsOutcomeModel, CrapsSelectionModel } from './craps.model.js';

const CrapsPhaseEnum = registerDescribedEnum<CrapsPhase>('CrapsPhase', 'How far a round has come.', {
  COME_OUT: 'No point stands.',
  POINT: 'A point stands.',
  OVER: 'No bet is left. The next one opens a new round, on a come-out.',
});

@ObjectType('CrapsOffer', { description: 'A bet that the viewer can make now.' })
class CrapsOfferModel extends CrapsSelectionModel implements CrapsOffer {
  @Field(() => Chips, { description: 'The least that can be staked on it.' })
  minStake!: number;

  @Field(() => Chips, { description: 'The most that the viewer can stake on it.' })
  maxStake!: number;
}

@ObjectType('CrapsBet', { description: "One of the viewer's standing bets." })
class CrapsBetModel extends CrapsSelectionModel implements CrapsBetView {
  @Field(() => Int, { description: 'Names the bet in `takeDownCrapsBet`.' })
  position!: number;

  @Field(() => Chips, { description: 'The chips on it.' })
  stake!: number;

  @Field({ description: 'False while it sleeps through a come-out.' })
  isWorking!: boolean;

  @Field({ description: 'False for Pass and Come bets that have their number.' })
  canTakeDown!: boolean;
}

@ObjectType('CrapsPlay', { description: 'A round of craps as it stands.' })
class CrapsPlayModel extends CrapsOutcomeModel {
  @Field(() => CrapsPhaseEnum, { description: 'How far it has come.' })
  phase!: CrapsPhase;

  @Field(() => Int, { nullable: true, description: 'Null on a come-out.' })
  point!: number | null;

  @Field(() => [CrapsBetModel], { description: "The viewer's own. Other players' bets are private." })
  bets!: readonly CrapsBetView[];

  @Field({ description: 'Whether the viewer can roll: at a private table, with a bet standing.' })
  canRoll!: boolean;
}

@ObjectType('CrapsTable', { implements: TableModel, description: 'A craps table, as one viewer sees it.' })
export class CrapsTableModel extends TableModel {
  @Field(() => CrapsPlayModel, { description: 'The running round, or the last one until the next bet.' })
  play!: CrapsView;

  @Field(() => [CrapsOfferModel], { description: 'What the viewer can bet now, with the chips that they have.' })
  offers!: readonly CrapsOffer[];
}
