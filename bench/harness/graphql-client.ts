import { Connection } from './connection.js';
import { runWithConcurrency } from './load.js';

export interface Guest {
  readonly id: string;
  readonly token: string;
}

/** A GraphQL client for which any error or refusal ends the run. It opens a connection for each call under way. */
export class GraphqlClient {
  private readonly idle: Connection[] = [];

  constructor(readonly url: string) {}

  /** The operation's root field must have the alias `result`. */
  async request<Result = unknown>(token: string, query: string, variables: object = {}): Promise<Result> {
    let connection = this.idle.pop();
    while (connection && !connection.isUsable) connection = this.idle.pop();
    connection ??= new Connection(new URL(this.url));
    const text = await connection.post(token, JSON.stringify({ query, variables }));
    this.idle.push(connection);
    const { data, errors } = JSON.parse(text) as { data?: { result: Result & { code?: string } }; errors?: object };
    if (errors || !data?.result || data.result.code) throw new Error(`The API answered ${text}`);
    return data.result;
  }

  async signIn(count: number): Promise<Guest[]> {
    const query = `mutation ($name: String!) {
      result: signInAsGuest(name: $name) { ... on Login { token player { id } } ... on Refusal { code message } }
    }`;
    const guests: Guest[] = [];
    await runWithConcurrency(count, 16, async (index) => {
      const name = `Player ${index}`;
      const { token, player } = await this.request<{ token: string; player: { id: string } }>('', query, { name });
      guests[index] = { id: player.id, token };
    });
    return guests;
  }
}
