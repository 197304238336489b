import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A loopback TCP proxy to one of the test's own servers, which can start to discard client data. */
export async function startTcpProxy(address) {
  const [host, port] = address.split(':');
  const sockets = new Set();
  let isDiscarding = false;
  const server = createServer((client) => {
    const upstream = connect(Number(port), host);
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on('error', () => undefined).on('close', () => [client, upstream].forEach((end) => end.destroy()));
    }
    client.on('data', (data) => isDiscarding || upstream.write(data));
    upstream.pipe(client);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    address: `127.0.0.1:${server.address().port}`,
    swallow: () => (isDiscarding = true),
    close: () => {
      for (const socket of sockets) socket.destroy();
      return once(server.close(), 'close');
    },
  };
}
