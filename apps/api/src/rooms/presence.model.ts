import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import type { Balance } from '#domain/ledger';
import type { EnterRoomOutcome, PresenceStatus } from '#domain/rooms';
import { RoomRequestInput } from '../bets/bet.input.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, DateTime } from '../graphql/scalars.js';
import { WalletModel } from '../wallet/wallet.model.js';

export const NEXT_GRANT_FIELD = {
  nullable: true,
  description: 'When entering the room next brings chips: the present time if it would now, null if it never does.',
};

@InputType({ description: 'An entry into a room.' })
export class EnterRoomInput extends RoomRequestInput {
  @Field(() => String, {
    nullable: true,
    description: 'Where in the room. Without it, the player stays where they were.',
  })
  location?: string | null;
}

@InputType({ description: "A player's entry into a room, as its integration saw it." })
export class ReportEntryInput extends EnterRoomInput {
  @Field(() => ID, { description: "The player's id in the casino." })
  player!: string;
}

@ObjectType('Whereabouts', { description: 'Where a player stands in one room.' })
export class WhereaboutsModel implements PresenceStatus {
  @Field(() => ID, { description: 'The room.' })
  room!: string;

  @Field(() => String, { nullable: true, description: 'Their location in it, if they have one.' })
  location!: string | null;

  @Field(() => DateTime, NEXT_GRANT_FIELD)
  nextGrantAt!: number | null;
}

@ObjectType('RoomEntry', { description: 'A player has entered a room.' })
export class RoomEntryModel extends WhereaboutsModel {
  @Field(() => Chips, { description: 'The free chips that this entry brought. 0 if none were due.' })
  granted!: number;
}

@ObjectType('OwnRoomEntry', { description: 'The caller has entered a room.' })
class OwnRoomEntryModel extends RoomEntryModel implements EnterRoomOutcome {
  @Field(() => WalletModel, { description: 'Their balances now.' })
  wallet!: Balance;
}

export const EnterRoomResult = createResultUnion('EnterRoomResult', OwnRoomEntryModel);

export const ReportEntryResult = createResultUnion('ReportEntryResult', RoomEntryModel);

export const WhereaboutsResult = createResultUnion('WhereaboutsResult', WhereaboutsModel);
