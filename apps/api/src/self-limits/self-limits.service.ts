import { Injectable } from '@nestjs/common';
import { type LimitsView, readLimits, setDailyLossLimit, takeBreak } from '#domain/players';
import { Database } from '#platform/database';

@Injectable()
export class SelfLimitsService {
  constructor(private readonly database: Database) {}

  getLimits(playerId: string): Promise<LimitsView> {
    return readLimits(this.database, playerId);
  }

  setDailyLossLimit(playerId: string, chips: number | null | undefined): Promise<LimitsView> {
    return this.database.transaction((tx) => setDailyLossLimit(tx, playerId, chips ?? null));
  }

  takeBreak(playerId: string, hours: number, extendOnly: boolean): Promise<LimitsView> {
    return this.database.transaction((tx) => takeBreak(tx, playerId, hours, extendOnly));
  }
}
