import { Field, ID, Int, ObjectType, OmitType } from '@nestjs/graphql';
import { type StuckItem, STUCK_KINDS } from '#operations/alerts';
import { BetModel } from '../bets/bet.model.js';
import { RoundModel } from '../bets/round.model.js';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createPageType } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { DateTime } from '../graphql/scalars.js';

const StuckKindEnum = registerDescribedEnum('StuckKind', 'What is stuck.', STUCK_KINDS);

const LINK = { nullable: true, description: "The workflow's page in the Temporal UI, if the UI's address is known." };

@ObjectType('RoundReport', { description: 'A round, as an operator sees one: with no hidden card or unrevealed seed.' })
export class RoundReportModel extends RoundModel {
  @Field(() => Int, { description: 'Cancelled bets included.' })
  betCount!: number;

  @Field(() => ID, { nullable: true, description: 'Null for an instant round.' })
  tableId!: string | null;

  @Field(() => ID, { nullable: true, description: "Its workflow, or its table's. Null for an instant round." })
  workflowId!: string | null;

  @Field(() => String, { nullable: true, description: 'How late it is and why, while a step fails or it is stuck.' })
  trouble!: string | null;

  @Field(() => String, LINK)
  link!: string | null;
}

@ObjectType('BetReport', { description: "Any player's bet." })
class BetReportModel extends OmitType(BetModel, ['round', 'requestId']) {
  @Field(() => ID, { description: "The player's id." })
  playerId!: string;
}

export const BetReportPage = createPageType('BetReportPage', BetReportModel);

@ObjectType('Workflow', { description: 'What sees a round, table or transfer through.' })
export class WorkflowModel {
  @Field(() => ID, { description: "The workflow's id in Temporal." })
  workflowId!: string;

  @Field(() => String, LINK)
  link!: string | null;
}

@ObjectType('Stuck', { description: 'Something that should have moved on by now.' })
export class StuckModel extends WorkflowModel implements StuckItem {
  @Field(() => StuckKindEnum, { description: 'What it is.' })
  kind!: StuckItem['kind'];

  @Field(() => ID, { description: 'The id of the round, table or transfer.' })
  id!: string;

  @Field(() => ID, { nullable: true, description: 'The game. Null for a transfer.' })
  game!: string | null;

  @Field(() => ID, { nullable: true, description: 'The room. Null for a transfer.' })
  room!: string | null;

  @Field(() => DateTime, { description: 'The deadline that it missed, or when the transfer was requested.' })
  since!: number;

  @Field({ description: 'The failing step and its error, or what it waits for.' })
  cause!: string;
}

export const RoundReportResult = createResultUnion('RoundReportResult', RoundReportModel);
