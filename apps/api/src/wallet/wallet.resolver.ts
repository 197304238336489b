import { Args, Query, Resolver } from '@nestjs/graphql';
import type { LedgerEntry } from '#domain/ledger';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { type Page, PageArgs, readPage } from '../graphql/paging.js';
import { type LedgerEntryModel, LedgerPage } from './wallet.model.js';
import { WalletService } from './wallet.service.js';

function toEntryModel(entry: LedgerEntry): LedgerEntryModel {
  const { operationKey, available, reserved } = entry;
  return { ...entry, subject: operationKey.slice(0, operationKey.lastIndexOf('/')), wallet: { available, reserved } };
}

@Resolver()
export class WalletResolver {
  constructor(private readonly wallets: WalletService) {}

  @Query(() => LedgerPage, { description: "Every change to the caller's wallet." })
  @Allow('player')
  ledger(@PlayerId() playerId: string, @Args() page: PageArgs): Promise<Page<LedgerEntryModel>> {
    return readPage<LedgerEntryModel, number>(page, {
      parseKey: (text) => (/^\d{1,15}$/.test(text) ? Number(text) : undefined),
      getKey: ({ number }) => String(number),
      read: async (before = Number.MAX_SAFE_INTEGER, limit) =>
        (await this.wallets.listLedgerEntries(playerId, before, limit)).map(toEntryModel),
    });
  }
}
