import { once } from 'node:events';
import WebSocket from 'ws';

interface Message<Event> {
  readonly type: string;
  readonly payload?: { readonly data?: { readonly result: Event } };
}

/** One subscription on its own socket, in the graphql-ws protocol. The root field must have the alias `result`. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows what it asked for
export async function subscribe<Event>(
  url: string,
  { token = '', query, variables = {} }: { token?: string; query: string; variables?: object },
  onEvent: (event: Event) => void,
): Promise<WebSocket> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } }));
  await once(socket, 'message');
  socket.on('message', (data: Buffer) => {
    const { type, payload } = JSON.parse(data.toString()) as Message<Event>;
    if (type !== 'next' || !payload?.data) throw new Error(`The subscription got ${data.toString()}`);
    onEvent(payload.data.result);
  });
  socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query, variables } }));
  return socket;
}
