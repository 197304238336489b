import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import { z } from 'zod';
import { parseInput, assertDefined, quoteText, Refusal } from '#core/common';
import { Database, createId } from '#platform/database';
import { WorkflowScheduler } from '#platform/scheduler';
import { checkFunds, lockWallet, createIdempotentRequest, IdempotencyStore, findRequestResult } from '#domain/ledger';
import { type AuditContext, findDiscordId, recordOperatorAction } from '#domain/players';
import { logger } from '#platform/config';
import { LockedTransfer } from './locked-transfer.js';
import { convertToCash, type CashierTerms } from './terms.js';
import {
  areTermsConfirmed,
  confirmTerms,
  describeTerms,
  findTermsReport,
  storeTerms,
  type TermsReport,
} from './terms-confirmation.js';
import { cashierConfig } from './cashier.config.js';
import type { Transfer, TransferDirection } from './transfer.entity.js';
import { countPendingTransfers, createTransferTask, findTransfer } from './transfer.js';

export interface TransferRequest {
  readonly requestId: string;
  readonly chips: number;
}

/** An operator's finding on a PATCH whose outcome is unknown. */
export interface TransferResolution {
  readonly id: string;
  /** Names that PATCH, so that a late or repeated resolution cannot apply to a later one. */
  readonly attempt: number;
  readonly applied: boolean;
}

interface TransferRef {
  readonly transferId: string;
}

/** So that one player cannot use up the rate limit that all share. */
const MAX_PENDING = 5;

const cashTotalSchema = z
  .string()
  .trim()
  .regex(/^\d{1,40}$/, 'must be a whole number, in digits only')
  .transform(BigInt);

/** Records players' requests and operators' resolutions. The transfer's workflow does the rest. */
@Injectable()
export class CashierService {
  readonly terms: CashierTerms | undefined;

  constructor(
    private readonly database: Database,
    private readonly workflows: WorkflowScheduler,
    @Inject(cashierConfig.KEY) config: ConfigType<typeof cashierConfig>,
  ) {
    this.terms = config.terms;
  }

  /** Called when an API starts, because only its settings hold the terms. */
  async publishTerms(): Promise<void> {
    await storeTerms(this.database, this.terms);
    const report = this.terms && (await this.findTermsReport());
    if (report?.isConfirmed === false) {
      logger.warn(
        `The cashier is closed until an operator runs \`croupier cashier confirm\`. ${describeTerms(report)}`,
      );
    }
  }

  findTermsReport(): Promise<TermsReport | undefined> {
    return findTermsReport(this.database);
  }

  confirmTerms(maxCash: string, by: AuditContext): Promise<TermsReport> {
    return confirmTerms(this.database, parseInput(cashTotalSchema, maxCash, 'maxCash'), by);
  }

  requestTransfer(
    playerId: string,
    direction: TransferDirection,
    { requestId, chips }: TransferRequest,
  ): Promise<Transfer> {
    const request = createIdempotentRequest(playerId, requestId, [direction, chips]);
    return this.database.transaction(async (tx) => {
      const wallet = await lockWallet(tx, playerId);
      const requests = await IdempotencyStore.load<TransferRef>(tx, [request]);
      const previous = requests.findPreviousResult(request);
      if (previous)
        return assertDefined(await findTransfer(tx, previous.transferId), `transfer of requestId=${requestId}`);

      if (!this.terms) throw new Refusal('CASHIER_UNAVAILABLE', 'This casino has no cashier.');
      const discordId = await findDiscordId(tx, playerId);
      if (!discordId)
        throw new Refusal('CASHIER_UNAVAILABLE', 'The cashier serves only those who sign in with Discord.');
      if (!(await areTermsConfirmed(tx, this.terms))) {
        throw new Refusal('CASHIER_UNAVAILABLE', 'The cashier is closed until an operator confirms its new terms.');
      }
      const cash = convertToCash(this.terms, direction, chips);
      if (direction === 'WITHDRAWAL') checkFunds(wallet, chips);
      if ((await countPendingTransfers(tx, playerId)) >= MAX_PENDING) {
        throw new Refusal('BUSY', `${MAX_PENDING} of your transfers are still under way. Wait for one to end.`);
      }

      const now = await tx.readClock();
      const transfer: Transfer = {
        id: createId(),
        playerId,
        direction,
        chips,
        cash,
        guildId: this.terms.guildId,
        discordId,
        status: 'PENDING',
        stage: 'CHECK',
        claim: null,
        attempt: 0,
        notBefore: now,
        cashBefore: null,
        cashNow: null,
        cashReadAt: null,
        note: null,
        createdAt: now,
        endedAt: null,
      };
      new LockedTransfer(tx, transfer, wallet).create();
      requests.recordResult(request, { transferId: transfer.id });
      this.workflows.scheduleAndStart(tx, createTransferTask(transfer, now));
      return transfer;
    });
  }

  async findByRequestId(playerId: string, requestId: string): Promise<Transfer | undefined> {
    const result = await findRequestResult(this.database, playerId, requestId);
    return result && 'transferId' in result
      ? findTransfer(this.database, (result as TransferRef).transferId)
      : undefined;
  }

  resolveTransfer({ id, attempt, applied }: TransferResolution, by: AuditContext): Promise<Transfer> {
    return this.database.transaction(async (tx) => {
      if (!(await findTransfer(tx, id))) throw new Refusal('NOT_FOUND', `No transfer has the id ${quoteText(id)}.`);
      const locked = await LockedTransfer.lock(tx, id);
      const { transfer } = locked;
      if (transfer.status !== 'NEEDS_OPERATOR') {
        throw new Refusal('TRANSFER_NOT_WAITING', `The transfer is ${transfer.status}, and waits for no operator.`);
      }
      if (transfer.attempt !== attempt) {
        throw new Refusal('TRANSFER_NOT_WAITING', `The transfer waits on attempt ${transfer.attempt}, not ${attempt}.`);
      }
      await recordOperatorAction(tx, by, applied ? 'mark transfer applied' : 'mark transfer not applied', id);
      if (applied) locked.markApplied();
      else if (transfer.stage === 'PUT_BACK') locked.retryIn(0, 'The deposit is being put back.');
      else locked.fail('An operator found that UnbelievaBoat had not changed the cash.');
      this.workflows.rescheduleAndSignal(tx, createTransferTask(transfer, tx.now));
      return transfer;
    });
  }
}
