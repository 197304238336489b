import { Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { clampTotal, DateTime } from '../graphql/scalars.js';
import { GameStatisticsModel, PlayerModel } from './player.model.js';
import { PlayerService } from './player.service.js';

@Resolver(() => PlayerModel)
export class PlayersResolver {
  constructor(private readonly players: PlayerService) {}

  @Query(() => PlayerModel, { description: 'The signed-in player.' })
  @Allow('player')
  me(@PlayerId() playerId: string): Promise<PlayerModel> {
    return this.players.getSnapshot(playerId);
  }

  @Query(() => DateTime, { description: 'The clock that every deadline is on. Run countdowns from it.' })
  @Allow('anyone')
  serverTime(): Promise<number> {
    return this.players.getServerTime();
  }

  @ResolveField(() => [GameStatisticsModel], { description: 'One record for each game that the player has played.' })
  async statistics(@Parent() { id }: PlayerModel): Promise<GameStatisticsModel[]> {
    const records = await this.players.listStatistics(id);
    return records.map((record) => ({
      ...record,
      staked: clampTotal(record.exactStaked),
      returned: clampTotal(record.exactReturned),
      net: clampTotal(record.exactNet),
    }));
  }
}
