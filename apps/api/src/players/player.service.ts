import { Injectable } from '@nestjs/common';
import { readWallet } from '#domain/ledger';
import { readStatistics } from '#domain/wagering';
import { Database, readClock } from '#platform/database';
import type { PlayerModel } from './player.model.js';
import { readPlayerSnapshot } from './snapshot.js';

@Injectable()
export class PlayerService {
  constructor(private readonly database: Database) {}

  getSnapshot(playerId: string): Promise<PlayerModel> {
    return readPlayerSnapshot(this.database, playerId);
  }

  getServerTime(): Promise<number> {
    return readClock(this.database);
  }

  listStatistics(playerId: string): ReturnType<typeof readStatistics> {
    return readStatistics(this.database, playerId);
  }

  getWallet(playerId: string): ReturnType<typeof readWallet> {
    return readWallet(this.database, playerId);
  }
}
