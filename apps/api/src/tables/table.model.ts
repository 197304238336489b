import { Field, ID, Int, InterfaceType, ObjectType } from '@nestjs/graphql';
import type { Balance } from '#domain/ledger';
import type { BetStatus, RoundStatus } from '#core/verifier';
import type { TableMode } from '#domain/wagering';
import type { TableBet, TableChange, TableRound, TableView } from '#domain/table-host';
import { BetStatusEnum } from '../bets/bet.model.js';
import { RoundStatusEnum } from '../bets/round.model.js';
import { registerDescribedEnum } from '../graphql/enums.js';
import { Chips, Count, DateTime } from '../graphql/scalars.js';
import { WalletModel } from '../wallet/wallet.model.js';
import { SeatingModel } from './seat.model.js';
import { TableModeEnum } from './table-mode.js';

const TableChangeEnum = registerDescribedEnum<TableChange>('TableChange', 'What changed a table.', {
  JOINED: 'A player sat down.',
  LEFT: 'A player left, or an idle seat was freed.',
  SEAT_CHANGED: 'A player topped up, sat out, came back or sent a client seed.',
  MOVE: 'A player bet or moved.',
  DEADLINE: 'A deadline passed: the table dealt, rolled or played a turn out.',
  VOIDED: 'An operator voided the round.',
  MODE_CHANGED: 'An operator paused or opened the table, or began to drain it.',
  CLOSED: 'An operator closed the table.',
});

@ObjectType('TableRound', { description: "A table's latest round." })
class TableRoundModel implements Partial<TableRound> {
  @Field(() => ID, { description: 'Identifies the round.' })
  id!: string;

  @Field(() => RoundStatusEnum, { description: 'OPEN while it runs, and then how it ended.' })
  status!: RoundStatus;

  @Field({ description: 'SHA-256 of its server seed.' })
  commitment!: string;

  @Field(() => String, { nullable: true, description: 'Set when a shared round of blackjack or craps has ended.' })
  serverSeed!: string | null;

  @Field(() => String, { nullable: true, description: "The operator's reason, if it was voided." })
  voidReason!: string | null;
}

@ObjectType('TableBet', { description: "One of the viewer's stakes in a table's latest round." })
class TableBetModel implements TableBet {
  @Field(() => ID, { description: 'Pass to `bet` for its receipt.' })
  id!: string;

  @Field(() => Int, { description: "Its number among the round's bets, from 0." })
  position!: number;

  @Field({ description: 'What it is on, such as `hand`, `double`, `pass` or `pot`.' })
  selection!: string;

  @Field(() => Chips, { description: 'The chips put on it.' })
  stake!: number;

  @Field(() => BetStatusEnum, { description: 'Open, or how it ended.' })
  status!: BetStatus;

  @Field(() => Chips, { nullable: true, description: 'Paid back, with the stake. Null while open.' })
  returned!: number | null;
}

/** Each game adds `play` and what it offers. */
@InterfaceType('GameTable', { description: 'What the tables of all games with moves have in common.' })
export class TableModel extends SeatingModel implements Omit<TableView, 'play' | 'offering'> {
  @Field(() => Int, { description: "The version of the room's rules for the running round, or else the next." })
  rulesVersion!: number;

  @Field({ description: 'A closed table never opens again.' })
  isClosed!: boolean;

  @Field(() => TableModeEnum, { description: 'Whether it is open for play.' })
  mode!: TableMode;

  @Field(() => TableChangeEnum, { nullable: true, description: 'What led to this view. Null in a snapshot.' })
  change!: TableChange | null;

  @Field(() => Count, { description: 'Send it with a move. It advances with every deal, roll and turn.' })
  revision!: number;

  @Field(() => DateTime, { nullable: true, description: 'When the table next deals, rolls or plays a turn out.' })
  deadline!: number | null;

  @Field(() => Int, { nullable: true, description: 'The seat whose turn it is, if any.' })
  seatToAct!: number | null;

  @Field({ description: 'The commitment of the next round to open.' })
  nextCommitment!: string;

  @Field(() => Int, { nullable: true, description: "The viewer's seat, if they have one." })
  mySeat!: number | null;

  @Field(() => TableRoundModel, { nullable: true, description: 'The running round, or the last one.' })
  round!: TableRound | null;

  @Field(() => [TableBetModel], { description: "The viewer's stakes in that round, and what each returned." })
  myBets!: readonly TableBet[];

  @Field(() => WalletModel, { nullable: true, description: "The viewer's balances at this point, if seated." })
  wallet!: Balance | null;

  @Field({ description: "Pass to the table's subscription as `after` to hear of everything after this." })
  cursor!: string;

  @Field(() => DateTime, { description: 'The time that this view shows.' })
  serverTime!: number;
}
