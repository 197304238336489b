import type { Type } from '@nestjs/common';
import { Args, ID, Mutation, Query, Resolver, Subscription } from '@nestjs/graphql';
import { Refusal } from '#core/common';
import { isId } from '#platform/database';
import { EventHub } from '#platform/events';
import {
  type TableSnapshot,
  type GameWithView,
  LobbyService,
  createUnknownTableRefusal,
  TableService,
  type TableSummary,
  type TableView,
  TableViewService,
} from '#domain/table-host';
import { Allow } from '../access/allow.js';
import { type Caller, PlayerId, CurrentCaller } from '../access/caller.js';
import { resolveYieldedEvent, CursorArgs, mapEvents } from '../graphql/event-streams.js';
import { checkPageSize } from '../graphql/paging.js';
import { TableSummaryModel } from './seat.model.js';
import { JoinTableInput, LobbyArgs, OpenTableInput, TableInput } from './table.input.js';
import type { TableModel } from './table.model.js';

export interface TableApi<View, Model extends TableModel> {
  readonly game: GameWithView<View>;
  /** The PascalCase name used inside field names, as in `open<name>Table`. */
  readonly name: string;
  readonly model: Type<Model>;
  /** The model or a refusal. */
  readonly result: object;
  readonly toModel: (view: TableView<View>) => Model;
  /** For a game that does not have both shared and private tables, or that needs more to take a seat. */
  readonly open?: { readonly input: Type; readonly isPrivate: boolean };
  /** Null for a game with no shared tables. */
  readonly join?: Type | null;
}

const TABLE_ID = { type: () => ID, description: "The table's id." };

function createLobbyResolver<View, Model extends TableModel>(api: TableApi<View, Model>, prefix: string): Type {
  const { game, name, result, toModel } = api;

  @Resolver()
  class LobbyResolver {
    constructor(
      private readonly lobby: LobbyService,
      private readonly tables: TableService,
    ) {}

    @Query(() => [TableSummaryModel], {
      name: `${prefix}Tables`,
      description: "A room's shared tables, oldest first. There is always one while the game is on.",
    })
    @Allow('anyone')
    listTables(@Args() { room, first, after }: LobbyArgs): Promise<TableSummary[]> {
      if (after && !isId(after)) throw new Refusal('INVALID_INPUT', '`after` is not the id of a table.');
      return this.lobby.listSharedTables(room, game, checkPageSize(first), after || undefined);
    }

    @Mutation(() => result, { name: `join${name}Table`, description: 'Takes a seat at a shared table.' })
    @Allow('player')
    async join(
      @PlayerId() playerId: string,
      @Args('input', { type: () => api.join ?? JoinTableInput, description: 'The seat.' }) input: JoinTableInput,
    ): Promise<Model> {
      return toModel(await this.tables.joinTable({ playerId, game }, input));
    }
  }
  return LobbyResolver;
}

/** The queries, mutations and subscription that every table game has, under its own names and types. */
export function createTableResolvers<View, Model extends TableModel>(api: TableApi<View, Model>): Type[] {
  const { game, name, model, result, toModel } = api;
  const prefix = name.charAt(0).toLowerCase() + name.slice(1);

  @Resolver()
  class TableResolver {
    constructor(
      private readonly tables: TableService,
      private readonly views: TableViewService,
      private readonly hub: EventHub,
    ) {}

    @Query(() => model, { name: `${prefix}Table`, nullable: true, description: 'A table, as the caller may see it.' })
    @Allow('anyone', 'player')
    async getTable(@CurrentCaller() { login }: Caller, @Args('id', TABLE_ID) id: string): Promise<Model | undefined> {
      const view = await this.views.getCurrentView(game, id, login?.playerId ?? null);
      return view && toModel(view);
    }

    @Subscription(() => model, {
      name: `${prefix}Events`,
      description: 'The table after each change, as the caller may see it.',
      resolve: resolveYieldedEvent,
    })
    @Allow('anyone', 'player')
    async subscribeToTable(
      @CurrentCaller() { login }: Caller,
      @Args('table', TABLE_ID) id: string,
      @Args() { after }: CursorArgs,
    ): Promise<AsyncIterable<Model>> {
      const playerId = login?.playerId ?? null;
      const table = await this.views.findTable(game, id, playerId);
      if (!table) throw createUnknownTableRefusal(id);
      return mapEvents(await this.hub.subscribe<TableSnapshot>(id, table.lastEvent, after), async ({ payload, at }) =>
        toModel(await this.views.renderView(game, { table, snapshot: payload, at }, playerId)),
      );
    }

    @Mutation(() => result, { name: `open${name}Table`, description: 'Opens a table and seats the caller at it.' })
    @Allow('player')
    async open(
      @PlayerId() playerId: string,
      @Args('input', { type: () => api.open?.input ?? OpenTableInput, description: 'The table.' })
      input: OpenTableInput,
    ): Promise<Model> {
      const { room, requestId, isPrivate, ...seat } = input;
      const opening = { ...seat, room, requestId, isPrivate: api.open?.isPrivate ?? isPrivate };
      return toModel(await this.tables.openTable({ playerId, game }, opening));
    }

    @Mutation(() => result, {
      name: `leave${name}Table`,
      description: 'Leaves at once. The table plays out what stands, and then frees the seat and any stack.',
    })
    @Allow('player')
    async leaveTable(
      @PlayerId() playerId: string,
      @Args('input', { description: 'The table.' }) input: TableInput,
    ): Promise<Model> {
      return toModel(await this.tables.leaveTable({ playerId, game }, input));
    }
  }
  return api.join === null ? [TableResolver] : [TableResolver, createLobbyResolver(api, prefix)];
}
