import { Field, Int, ObjectType } from '@nestjs/graphql';
import type { Card, HoldemEvent, HoldemPlayerView, HoldemPot, HoldemRules } from '#core/games';
import { Chips } from '../../graphql/scalars.js';
import { HoldemActionModel, HoldemPlayerModel, HoldemPotModel } from './holdem-parts.model.js';

@ObjectType({ isAbstract: true })
class BlindsModel {
  @Field(() => Chips, { description: 'The small blind.' })
  smallBlind!: number;

  @Field(() => Chips, { description: 'The big blind.' })
  bigBlind!: number;
}

@ObjectType('HoldemOutcome', { description: "A hand of hold'em, as a spectator saw it." })
export class HoldemOutcomeModel extends BlindsModel {
  @Field(() => Int, { nullable: true, description: "The button's seat. Null before the first deal." })
  button!: number | null;

  @Field(() => [String], { description: 'The shared cards. Rank then suit, such as `As` or `Td`.' })
  board!: readonly Card[];

  @Field(() => Chips, { description: "All the chips put in, this street's bets included." })
  pot!: number;

  @Field(() => [HoldemPlayerModel], { description: 'In dealing order, ending with the button.' })
  players!: readonly HoldemPlayerView[];

  @Field(() => [HoldemActionModel], { description: 'The betting so far.' })
  events!: readonly HoldemEvent[];

  @Field(() => [HoldemPotModel], { description: 'Empty until the hand is over. Then the main pot and each side pot.' })
  pots!: readonly HoldemPot[];
}

@ObjectType('HoldemRules', { description: "A room's no-limit hold'em. There is no rake." })
export class HoldemRulesModel extends BlindsModel implements HoldemRules {
  @Field(() => Int, { description: 'At each table.' })
  seats!: number;

  @Field(() => Chips, { description: 'The smallest stack to sit down with.' })
  minBuyIn!: number;

  @Field(() => Chips, { description: 'The largest stack to sit down with, or top up to.' })
  maxBuyIn!: number;

  @Field(() => Int, { description: 'The pause before each deal.' })
  dealWindowMs!: number;

  @Field(() => Int, { description: 'After this, the table checks or folds for the player and sits them out.' })
  turnTimeoutMs!: number;

  @Field(() => Int, { description: 'After sitting out for this long, a player leaves with their stack.' })
  sitOutLimitMs!: number;

  @Field({ description: 'When folded cards become public. Show it to players before they sit.' })
  seedNotice!: string;
}
