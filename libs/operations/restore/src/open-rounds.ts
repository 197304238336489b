import { Injectable } from '@nestjs/common';
import { Database, sql } from '#platform/database';
import type { AuditContext } from '#domain/players';
import { RoundActivities } from '#domain/draw-host';
import { TableRestoreService } from '#domain/table-host';
import { listOpenRounds } from '#domain/wagering';

/** A round that could not be finished. */
export interface UnfinishedRound {
  readonly id: string;
  readonly cause: string;
  /** A hand is refunded, or its players could move with its seed known. A drawn game just takes no more bets. */
  readonly fate: 'VOIDED' | 'STILL_OPEN';
}

const closeBetting = sql<{ id: string }>(`
  UPDATE rounds SET closes_at = least(closes_at, now() - interval '1 ms')
  WHERE ended_at IS NULL AND closes_at IS NOT NULL RETURNING id`);
const selectTables = sql<{ id: string }>('SELECT id FROM game_tables WHERE closed_at IS NULL');

/** Expires every timer at once, through the workflows' own activities. It needs no Temporal. */
@Injectable()
export class OpenRoundFinisher {
  constructor(
    private readonly database: Database,
    private readonly activities: RoundActivities,
    private readonly tables: TableRestoreService,
  ) {}

  async finishOpenRounds(
    actor: AuditContext,
    onProgress: (step: string) => void,
  ): Promise<{ open: number; troubled: UnfinishedRound[] }> {
    const open = await listOpenRounds(this.database);
    const troubled: UnfinishedRound[] = [];
    for (const { id } of await this.database.query(closeBetting)) {
      onProgress('Drawing the open rounds');
      try {
        if ((await this.activities.draw(id)).waitMs !== null) await this.activities.settle(id);
      } catch (error) {
        troubled.push({ id, cause: (error as Error).message, fate: 'STILL_OPEN' });
      }
    }
    for (const { id } of await this.database.query(selectTables)) {
      onProgress('Playing out the open tables');
      try {
        await this.tables.finishByTimeouts(id);
      } catch (error) {
        const hand = open.find(({ tableId }) => tableId === id);
        if (!hand) throw error;
        await this.tables.voidAndClear(id, {
          ...actor,
          reason: 'It could not be played out after a restore from a backup.',
        });
        troubled.push({ id: hand.id, cause: (error as Error).message, fate: 'VOIDED' });
      }
    }
    return { open: open.length, troubled };
  }
}
