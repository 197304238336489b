import { Field, ID, ObjectType } from '@nestjs/graphql';
import { type Balance, ENTRY_KINDS, type EntryKind } from '#domain/ledger';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createPageType } from '../graphql/paging.js';
import { Chips, ChipsDelta, Count, DateTime } from '../graphql/scalars.js';

@ObjectType('Wallet', { description: "A player's chips." })
export class WalletModel implements Balance {
  @Field(() => Chips, { description: 'Free to stake or spend.' })
  available!: number;

  @Field(() => Chips, { description: 'Held for something that is still open, such as a stake.' })
  reserved!: number;
}

const EntryKindEnum = registerDescribedEnum('LedgerEntryKind', 'What moved the chips.', ENTRY_KINDS);

@ObjectType('LedgerEntry', { description: 'One change to a wallet. Entries are never altered.' })
export class LedgerEntryModel {
  @Field(() => Count, { description: "From 1 in the player's ledger. Only `CARRIED_FORWARD` skips numbers." })
  number!: number;

  @Field(() => DateTime, { description: 'When it was written.' })
  at!: number;

  @Field(() => EntryKindEnum, { description: 'What moved the chips.' })
  kind!: EntryKind;

  @Field(() => ID, { description: 'What it belongs to, such as the id of a bet.' })
  subject!: string;

  @Field({ description: 'The other side: house, grants, cashier, shop or pot.' })
  counterparty!: string;

  @Field(() => ChipsDelta, { description: 'The change in available chips.' })
  availableDelta!: number;

  @Field(() => ChipsDelta, { description: 'The change in reserved chips.' })
  reservedDelta!: number;

  @Field(() => WalletModel, { description: 'The balances after it.' })
  wallet!: Balance;

  @Field(() => String, { nullable: true, description: 'A remark for the player.' })
  note!: string | null;
}

export const LedgerPage = createPageType('LedgerPage', LedgerEntryModel);
