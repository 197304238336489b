import { Injectable } from '@nestjs/common';
import { type AuditContext, type OperatorAction, listOperatorActions } from '#domain/players';
import {
  resumeBetting,
  getBettingSuspensionStatus,
  type BettingSuspensionStatus,
  suspendBetting,
} from '#domain/wagering';
import { listStuckItems, type StuckItem } from '#operations/alerts';
import { Database } from '#platform/database';
import { TemporalConfig } from '#platform/scheduler';

@Injectable()
export class AdminService {
  constructor(
    private readonly database: Database,
    private readonly temporal: TemporalConfig,
  ) {}

  listOperatorActions(
    subject: string | null | undefined,
    before: string | undefined,
    limit: number,
  ): Promise<OperatorAction[]> {
    return this.database.runAggregateRead((tx) => listOperatorActions(tx, { subject, before, limit }));
  }

  getSuspensionStatus(): Promise<BettingSuspensionStatus> {
    return getBettingSuspensionStatus(this.database);
  }

  suspendBetting(audit: AuditContext): Promise<BettingSuspensionStatus> {
    return this.database.transaction((tx) => suspendBetting(tx, audit));
  }

  resumeBetting(audit: AuditContext): Promise<BettingSuspensionStatus> {
    return this.database.transaction((tx) => resumeBetting(tx, audit));
  }

  listStuckItems(limit: number): Promise<StuckItem[]> {
    return listStuckItems(this.database, this.temporal, limit);
  }
}
