import { Field, ObjectType } from '@nestjs/graphql';
import type { TransferView } from '#domain/cashier';
import type { Balance } from '#domain/ledger';
import type { BetView, BetTotals } from '#domain/wagering';
import { BetModel, TotalsModel } from '../bets/bet.model.js';
import { TransferModel } from '../cashier/transfer.model.js';
import { registerDescribedEnum } from '../graphql/enums.js';
import { ChipsDelta, DateTime } from '../graphql/scalars.js';
import { WalletModel } from '../wallet/wallet.model.js';

const KindEnum = registerDescribedEnum('PlayerEventKind', 'What happened. Ignore kinds that you do not know.', {
  BETS_PLACED: 'Stakes were taken, and are now open.',
  BETS_SETTLED: 'Bets were decided and paid. An instant bet sends only this.',
  BETS_REFUNDED: 'Bets were cancelled, taken down or voided.',
  STACK_RESERVED: 'The player bought in at a table.',
  STACK_RELEASED: 'The player left a table with their stack.',
  ENTRY_GRANT: 'Entering a room brought free chips.',
  MISTER_GREEN_GIFT: 'A round left the player with nothing, and Mister Green gave them chips.',
  ITEM_BOUGHT: 'The player bought something in the shop.',
  BALANCE_ADJUSTED: 'An operator added or removed chips.',
  TRANSFER_CHANGED: 'A deposit or a withdrawal began, or its status changed.',
});

@ObjectType('PlayerEvent', { description: "A change to the player's bets or wallet." })
export class PlayerEventModel {
  @Field({ description: 'Subscribe with this as `after` to resume just past this event.' })
  cursor!: string;

  @Field(() => DateTime, { description: 'When it happened.' })
  at!: number;

  @Field(() => KindEnum, { description: 'What happened.' })
  kind!: string;

  @Field(() => WalletModel, { description: 'The balances just after it.' })
  wallet!: Balance;

  @Field(() => ChipsDelta, { nullable: true, description: 'The size of a grant, gift, stack, price or adjustment.' })
  chips!: number | null;

  @Field(() => [BetModel], { description: 'The bets that it concerns, all of one round.' })
  bets!: BetView[];

  @Field(() => TotalsModel, { nullable: true, description: 'For BETS_SETTLED, the sums over those bets.' })
  totals!: BetTotals | null;

  @Field(() => TransferModel, { nullable: true, description: 'For TRANSFER_CHANGED, the transfer as it then stood.' })
  transfer!: TransferView | null;
}
