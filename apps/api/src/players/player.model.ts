import { Field, ID, ObjectType } from '@nestjs/graphql';
import type { Balance } from '#domain/ledger';
import { PLAYER_KINDS, type PlayerKind } from '#domain/players';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, ChipsDelta, ChipsTotal, Count, DateTime } from '../graphql/scalars.js';
import { WalletModel } from '../wallet/wallet.model.js';

export const PlayerKindEnum = registerDescribedEnum('PlayerKind', 'How a player signs in.', PLAYER_KINDS);

/** Its field resolvers have no guard of their own, so only ever return this type for the caller. */
@ObjectType('Player', { description: "The caller's own account." })
export class PlayerModel {
  @Field(() => ID, { description: 'Identifies the player.' })
  id!: string;

  @Field({ description: 'Chosen by the player, and not unique. Show it as plain text.' })
  name!: string;

  @Field(() => PlayerKindEnum, { description: 'How the player signs in.' })
  kind!: PlayerKind;

  @Field(() => WalletModel, { description: 'The balances as of `cursor`.' })
  wallet!: Balance;

  @Field({ description: 'Pass to `playerEvents` to hear of every change after this snapshot.' })
  cursor!: string;
}

@ObjectType('Login', { description: 'A successful sign-in.' })
export class LoginModel {
  @Field({ description: 'Send as `Authorization: Bearer <token>`. It is shown only once.' })
  token!: string;

  @Field(() => DateTime, { description: 'When the login ends if it is not used. Use renews it.' })
  expiresAt!: number;

  @Field(() => PlayerModel, { description: 'Who signed in.' })
  player!: PlayerModel;
}

export const SignInResult = createResultUnion('SignInResult', LoginModel);

@ObjectType('GameStatistics', { description: "A player's record in one game. Refunded bets do not count." })
export class GameStatisticsModel {
  @Field(() => ID, { description: 'The game.' })
  game!: string;

  @Field(() => Count, { description: 'Finished rounds.' })
  rounds!: number;

  @Field(() => Count, { description: 'Rounds that returned more than was staked.' })
  wins!: number;

  @Field(() => Count, { description: 'Rounds that returned less.' })
  losses!: number;

  @Field(() => Count, { description: 'Rounds that returned exactly the stakes.' })
  pushes!: number;

  @Field(() => Chips, { description: '`exactStaked`, clamped to 2^53 - 1.' })
  staked!: number;

  @Field(() => Chips, { description: '`exactReturned`, clamped to 2^53 - 1.' })
  returned!: number;

  @Field(() => ChipsDelta, { description: '`exactNet`, clamped to ±(2^53 - 1).' })
  net!: number;

  @Field(() => ChipsTotal, { description: 'The sum of decided stakes.' })
  exactStaked!: string;

  @Field(() => ChipsTotal, { description: 'What they returned.' })
  exactReturned!: string;

  @Field(() => ChipsTotal, { description: 'Returned less staked.' })
  exactNet!: string;

  @Field(() => Chips, { description: 'The largest gain in one round.' })
  biggestWin!: number;
}
