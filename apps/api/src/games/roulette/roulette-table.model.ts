import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import type { RoundView, TableMode } from '#domain/wagering';
import type { TablePhase, SharedTableState } from '#domain/draw-host';
import { RoundModel } from '../../bets/round.model.js';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { DateTime } from '../../graphql/scalars.js';
import { TableModeEnum } from '../../tables/table-mode.js';

const PhaseEnum = registerDescribedEnum<TablePhase>('RoulettePhase', 'What a roulette table is doing.', {
  IDLE: 'Asleep. A bet opens a round.',
  BETTING: 'Taking bets and cancellations until the deadline.',
  DRAWING: 'Betting has closed, and the bets are about to be paid.',
  RESULT: 'Showing the number.',
  RENEWAL: 'Pausing before the next round.',
});

@ObjectType({ isAbstract: true })
class TableStateModel implements SharedTableState {
  @Field(() => PhaseEnum, { description: 'What the table is doing.' })
  phase!: TablePhase;

  @Field(() => DateTime, { nullable: true, description: 'When this phase ends, if it is timed.' })
  deadline!: number | null;

  @Field(() => RoundModel, {
    nullable: true,
    description: 'The current round. At an idle table null, except in the event that closes a round.',
  })
  round!: RoundView | null;

  @Field({ description: 'The commitment of the next round to open.' })
  nextCommitment!: string;

  @Field({ description: 'Pass to `rouletteEvents` as `after` to hear of everything after this.' })
  cursor!: string;
}

@ObjectType('RouletteTable', { description: "A snapshot of a room's shared roulette table." })
export class RouletteTableModel extends TableStateModel {
  @Field(() => ID, { description: 'Identifies the table.' })
  id!: string;

  @Field(() => ID, { description: 'Its room.' })
  room!: string;

  @Field(() => TableModeEnum, { description: 'Whether it is open for play.' })
  mode!: TableMode;

  @Field(() => Int, { description: 'How many players have a standing bet in the round.' })
  playerCount!: number;

  @Field(() => DateTime, { description: 'When this snapshot was taken.' })
  serverTime!: number;
}

@ObjectType('RouletteEvent', { description: 'A roulette table entered a phase.' })
export class RouletteEventModel extends TableStateModel {
  @Field(() => DateTime, { description: 'When it happened.' })
  at!: number;
}
