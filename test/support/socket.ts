import { once } from 'node:events';
import WebSocket from 'ws';
import { waitUntil } from './wait.js';

/** A bare graphql-ws connection, which shows how it was closed and never reconnects. */
export async function openSocket(api, { token = undefined, headers = {} } = {}) {
  const socket = new WebSocket(`${api.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', { headers });
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  let reason;
  socket.on('close', (_code, text) => (reason = String(text)));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: token && { authorization: `Bearer ${token}` } }));
  await waitUntil(() => messages.length > 0 || reason !== undefined);

  let count = 0;
  const send = (query, variables?) => {
    socket.send(JSON.stringify({ type: 'subscribe', id: String(++count), payload: { query, variables } }));
    return String(count);
  };
  const request = async (query, variables?) => {
    const id = send(query, variables);
    const { type, payload } = await waitUntil(() => messages.find((message) => message.id === id));
    return type === 'error' ? { errors: payload } : payload;
  };
  return { socket, messages, send, request, closed, reason: () => reason, close: () => socket.close() };
}
