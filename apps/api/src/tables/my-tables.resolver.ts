import { Query, Resolver } from '@nestjs/graphql';
import { LobbyService, type TableSummary } from '#domain/table-host';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { TableSummaryModel } from './seat.model.js';

@Resolver()
export class MyTablesResolver {
  constructor(private readonly lobby: LobbyService) {}

  @Query(() => [TableSummaryModel], { description: 'Every table where the caller has a seat, to pick play up again.' })
  @Allow('player')
  myTables(@PlayerId() playerId: string): Promise<TableSummary[]> {
    return this.lobby.listPlayerTables(playerId);
  }
}
