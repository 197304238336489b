import { Injectable } from '@nestjs/common';
import {
  readSeedPair,
  type RevealedSeed,
  listRevealedSeeds,
  rotateSeeds,
  type Rotation,
  type SeedPair,
} from '#domain/wagering';
import { Database } from '#platform/database';
import type { RotateSeedInput } from './fairness.model.js';

@Injectable()
export class SeedService {
  constructor(private readonly database: Database) {}

  getSeedPair(playerId: string): Promise<SeedPair> {
    return readSeedPair(this.database, playerId);
  }

  listRevealedSeeds(playerId: string, before: string, limit: number): Promise<RevealedSeed[]> {
    return listRevealedSeeds(this.database, playerId, before, limit);
  }

  rotateSeeds(playerId: string, input: RotateSeedInput): Promise<Rotation> {
    return this.database.transaction((tx) => rotateSeeds(tx, playerId, input));
  }
}
