import { randomUUID } from 'node:crypto';
import { REFUSAL } from './bets.js';
import type { Guest, GraphqlClient } from './graphql-client.js';

export interface TableView {
  readonly id: string;
  readonly revision: number;
}

export type TableCall<View> = (guest: Guest, input: object) => Promise<View>;

/** Makes the mutations of one table game, each of which asks for the same fields of the table. */
export function createTableCallFactory<View extends TableView>(
  client: GraphqlClient,
  game: string,
  fields: string,
): (mutation: string, inputType: string) => TableCall<View> {
  return (mutation, inputType) => {
    const query = `mutation ($input: ${inputType}!) {
      result: ${mutation}(input: $input) { ... on ${game}Table { id revision ${fields} } ${REFUSAL} }
    }`;
    return ({ token }, input) => client.request(token, query, { input: { ...input, requestId: randomUUID() } });
  };
}
