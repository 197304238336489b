import { Args, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { LeaderboardService } from '#domain/leaderboard';
import { Allow } from '../access/allow.js';
import { type Caller, PlayerId, CurrentCaller } from '../access/caller.js';
import { checkPageSize } from '../graphql/paging.js';
import { clampTotal } from '../graphql/scalars.js';
import { PlayerModel } from '../players/player.model.js';
import { PlayerService } from '../players/player.service.js';
import { LeaderboardMembershipService } from './leaderboard-membership.service.js';
import { LeaderboardArgs, LeaderboardEntryModel } from './leaderboard.model.js';

@Resolver(() => PlayerModel)
export class LeaderboardResolver {
  constructor(
    private readonly membership: LeaderboardMembershipService,
    private readonly service: LeaderboardService,
    private readonly players: PlayerService,
  ) {}

  @Query(() => [LeaderboardEntryModel], { description: 'The best of the players who have asked to be shown.' })
  @Allow('anyone', 'player')
  async leaderboard(
    @CurrentCaller() { login }: Caller,
    @Args() { game, by, first }: LeaderboardArgs,
  ): Promise<LeaderboardEntryModel[]> {
    checkPageSize(first);
    const entries = await this.service.listEntries({ game: game ?? null, by, viewerId: login?.playerId });
    return entries.slice(0, first).map((entry) => ({ ...entry, net: clampTotal(entry.exactNet) }));
  }

  @ResolveField(() => Boolean, { description: 'Whether they have asked to be on the leaderboard.' })
  onLeaderboard(@Parent() { id }: PlayerModel): Promise<boolean> {
    return this.membership.isListed(id);
  }

  @Mutation(() => PlayerModel, {
    description: "Shows the caller's name and results on the leaderboard, or hides them.",
  })
  @Allow('player')
  async showOnLeaderboard(
    @PlayerId() playerId: string,
    @Args('shown', { description: 'False hides them at once.' }) shown: boolean,
  ): Promise<PlayerModel> {
    await this.membership.setListed(playerId, shown);
    return this.players.getSnapshot(playerId);
  }
}
