import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import type { RevealedSeed, Rotation, SeedPair } from '#domain/wagering';
import { createPageType } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Count, DateTime } from '../graphql/scalars.js';

@ObjectType('SeedPair', { description: "What the player's one-player rounds draw from." })
export class SeedPairModel implements SeedPair {
  @Field({ description: 'SHA-256 of the server seed, which stays secret until it is rotated.' })
  commitment!: string;

  @Field({ description: "The player's side of the pair." })
  clientSeed!: string;

  @Field({ description: 'True until the first rotation. Replace it: a seed that the house chose proves less.' })
  clientSeedByHouse!: boolean;

  @Field(() => Count, { description: 'The nonce that the next round will take.' })
  nextNonce!: number;

  @Field({ description: 'The commitment of the server seed that a rotation moves to.' })
  nextCommitment!: string;
}

@ObjectType('RevealedSeed', { description: 'A retired seed pair. Its rounds can now be verified.' })
export class RevealedSeedModel implements RevealedSeed {
  @Field(() => ID, { description: 'Identifies the pair.' })
  id!: string;

  @Field({ description: '64 hex digits.' })
  serverSeed!: string;

  @Field({ description: 'Its SHA-256, as shown while it was in use.' })
  commitment!: string;

  @Field({ description: "The player's side of the pair." })
  clientSeed!: string;

  @Field(() => Count, { description: 'How many nonces were used, counting from 0.' })
  roundsPlayed!: number;

  @Field(() => DateTime, { description: 'When it was retired.' })
  revealedAt!: number;
}

@ObjectType('Rotation', { description: 'A change of seed pair.' })
class RotationModel implements Rotation {
  @Field(() => RevealedSeedModel, { description: 'The old pair.' })
  revealed!: RevealedSeed;

  @Field(() => SeedPairModel, { description: 'The new pair.' })
  active!: SeedPair;
}

@InputType({ description: 'A change of seed pair.' })
export class RotateSeedInput {
  @Field({ description: 'Up to 128 characters that the player has not used before, best made at random.' })
  clientSeed!: string;

  @Field(() => String, { nullable: true, description: 'Refuse unless `nextCommitment` is still this.' })
  expectedCommitment?: string | null;
}

export const RotationResult = createResultUnion('RotationResult', RotationModel);
export const RevealedSeedPage = createPageType('RevealedSeedPage', RevealedSeedModel);
