import { PUBLIC_PLAYER, REFUSAL, type Refusal } from '../api/fragments.js';
import { type Document, graphql, type ResultOf } from '../api/graphql.js';

export const SEAT = graphql(
  `
    fragment SeatFields on Seat {
      number
      status
      stack
      leavesAt
      player {
        ...PublicFields
      }
    }
  `,
  [PUBLIC_PLAYER],
);

export const SUMMARY = graphql(
  `
    fragment SummaryFields on TableSummary {
      id
      game
      room
      isPrivate
      isPlaying
      admits
      seatCount
      seats {
        ...SeatFields
      }
    }
  `,
  [SEAT],
);

export const TABLE = graphql(
  `
    fragment TableFields on GameTable {
      id
      room
      cursor
      revision
      serverTime
      isPrivate
      isClosed
      deadline
      seatToAct
      nextCommitment
      seatCount
      mySeat
      seats {
        ...SeatFields
      }
      round {
        id
        status
        commitment
        voidReason
      }
      myBets {
        id
        selection
        stake
        status
        returned
      }
    }
  `,
  [SEAT],
);

export const MY_TABLES = graphql(
  `
    query MyTables {
      myTables {
        ...SummaryFields
      }
    }
  `,
  [SUMMARY],
);

export type Seat = ResultOf<typeof SEAT>;
export type TableSummary = ResultOf<typeof SUMMARY>;
export type TableView = Omit<ResultOf<typeof TABLE>, '__typename'>;

export type TableMutation<View, Input> = Document<
  { result: (View & { __typename: `${string}Table` }) | (Refusal & { __typename: 'Refusal' }) },
  { input: Input & { requestId: string } }
>;

export interface TableDocuments<View> {
  readonly list: Document<{ tables: TableSummary[] }, { room: string; after: string | null }>;
  readonly snapshot: Document<{ table: View | null }, { id: string }>;
  readonly events: Document<{ table: View }, { id: string; after: string }>;
  readonly open: TableMutation<View, { room: string; isPrivate?: boolean; buyIn?: number }>;
  readonly join: TableMutation<View, { table: string; buyIn?: number }>;
  readonly leave: TableMutation<View, { table: string }>;
}

export const TABLE_PAGE_SIZE = 20;

/** The operations that every table game has under its own name. `fields` is a fragment called `<name>Fields`. */
export function createTableDocuments<View>(
  name: string,
  fields: Document<View, never, unknown> | Document<View, object, unknown>,
  { open = 'OpenTableInput', join = 'JoinTableInput' } = {},
): TableDocuments<View> {
  const prefix = name.charAt(0).toLowerCase() + name.slice(1);
  const view = `{ ...${name}Fields }`;
  const createDocument = graphql as unknown as (text: string, fragments: unknown[]) => never;
  const createMutation = (verb: string, input: string): never =>
    createDocument(
      `mutation ($input: ${input}!) {
        result: ${verb}${name}Table(input: $input) { __typename ...RefusalFields ...${name}Fields }
      }`,
      [fields, REFUSAL],
    );
  return {
    list: createDocument(
      `query ($room: ID!, $after: ID) {
        tables: ${prefix}Tables(room: $room, first: ${TABLE_PAGE_SIZE}, after: $after) { ...SummaryFields }
      }`,
      [SUMMARY],
    ),
    snapshot: createDocument(`query ($id: ID!) { table: ${prefix}Table(id: $id) ${view} }`, [fields]),
    events: createDocument(
      `subscription ($id: ID!, $after: String) { table: ${prefix}Events(table: $id, after: $after) ${view} }`,
      [fields],
    ),
    open: createMutation('open', open),
    join: createMutation('join', join),
    leave: createMutation('leave', 'TableInput'),
  };
}

/** From a query that aliases a room's rules for one game to `rules`. */
export type RulesOf<Query> =
  ResultOf<Query> extends { room: { rules: infer Rules } | null } ? NonNullable<Rules> : never;
