import { Field, ID, Int, InterfaceType, ObjectType } from '@nestjs/graphql';
import type { Admission, SeatStatus, SeatView, TableSummary } from '#domain/table-host';
import { registerDescribedEnum } from '../graphql/enums.js';
import { Chips, DateTime } from '../graphql/scalars.js';
import { PublicPlayerModel } from '../players/public-player.model.js';

const SeatStatusEnum = registerDescribedEnum<SeatStatus>('SeatStatus', 'What a seated player is doing.', {
  PLAYING: 'May bet, or will be dealt in.',
  SITTING_OUT: "Is not dealt in, in hold'em.",
  LEAVING: 'Has left. The seat is freed when the round no longer needs it.',
});

const AdmissionEnum = registerDescribedEnum<Admission>('Admission', 'Who may join a shared table.', {
  ANYONE: 'Any player.',
  GUESTS: "Guests only: the cashier is on, and guests sit at this hold'em table.",
  ACCOUNTS: "No guests: the cashier is on, and account holders sit at this hold'em table.",
});

@ObjectType('Seat', { description: 'A taken seat.' })
export class SeatModel implements SeatView {
  @Field(() => Int, { description: 'From 0, clockwise.' })
  number!: number;

  @Field(() => PublicPlayerModel, { description: 'Who sits there.' })
  player!: SeatView['player'];

  @Field(() => SeatStatusEnum, { description: 'What they are doing.' })
  status!: SeatStatus;

  @Field(() => Chips, { nullable: true, description: "In hold'em, the stack. During a hand, as it was at the deal." })
  stack!: number | null;

  @Field(() => DateTime, { description: 'When the seat is freed, unless it is in play or its player acts first.' })
  leavesAt!: number;
}

@InterfaceType({ isAbstract: true })
export class SeatingModel {
  @Field(() => ID, { description: 'Identifies the table.' })
  id!: string;

  @Field(() => ID, { description: 'Its room.' })
  room!: string;

  @Field({ description: 'A private table has one seat, waits for nobody, and is seen by its player alone.' })
  isPrivate!: boolean;

  @Field(() => Int, { description: 'How many seats it has.' })
  seatCount!: number;

  @Field(() => [SeatModel], { description: 'The taken seats, by number.' })
  seats!: readonly SeatView[];
}

@ObjectType('TableSummary', { description: 'A table in a list.' })
export class TableSummaryModel extends SeatingModel implements TableSummary {
  @Field(() => ID, { description: 'The game, such as `blackjack`.' })
  game!: string;

  @Field(() => AdmissionEnum, { description: 'Who may join.' })
  admits!: Admission;

  @Field({ description: 'Whether a round is running.' })
  isPlaying!: boolean;
}
