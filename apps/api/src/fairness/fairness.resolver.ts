import { Args, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { isId, LAST_ID } from '#platform/database';
import { FAIRNESS_EXPLANATION } from '#core/fairness';
import type { RevealedSeed, Rotation, SeedPair } from '#domain/wagering';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { type Page, PageArgs, readPage } from '../graphql/paging.js';
import { PlayerModel } from '../players/player.model.js';
import { RevealedSeedPage, RotateSeedInput, RotationResult, SeedPairModel } from './fairness.model.js';
import { SeedService } from './seed.service.js';

@Resolver(() => PlayerModel)
export class FairnessResolver {
  constructor(private readonly seeds: SeedService) {}

  @Query(() => String, { description: 'How outcomes are made and checked, in plain paragraphs for players.' })
  @Allow('anyone')
  fairness(): string {
    return FAIRNESS_EXPLANATION;
  }

  @ResolveField(() => SeedPairModel, { description: 'The seed pair in use.' })
  seedPair(@Parent() { id }: PlayerModel): Promise<SeedPair> {
    return this.seeds.getSeedPair(id);
  }

  @Query(() => RevealedSeedPage, { description: "The caller's retired seed pairs." })
  @Allow('player')
  revealedSeeds(@PlayerId() playerId: string, @Args() page: PageArgs): Promise<Page<RevealedSeed>> {
    return readPage<RevealedSeed, string>(page, {
      parseKey: (text) => (isId(text) ? text : undefined),
      getKey: ({ id }) => id,
      read: (before = LAST_ID, limit) => this.seeds.listRevealedSeeds(playerId, before, limit),
    });
  }

  @Mutation(() => RotationResult, {
    description: 'Reveals the server seed, and moves to the next with a new client seed.',
  })
  @Allow('player')
  rotateSeed(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The new client seed.' }) input: RotateSeedInput,
  ): Promise<Rotation> {
    return this.seeds.rotateSeeds(playerId, input);
  }
}
