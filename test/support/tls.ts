import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { connect, createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { execa } from 'execa';

/** A temporary certificate authority, and a server's and a client's certificate from it. */
export async function createCertificates(directory) {
  const createCertificate = async (name, ...options) => {
    const [cert, key] = [join(directory, `${name}.pem`), join(directory, `${name}.key`)];
    const kind = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-days', '2'];
    await execa('openssl', ['req', '-x509', ...kind, '-subj', `/CN=${name}`, '-out', cert, '-keyout', key, ...options]);
    return { cert, key };
  };
  const ca = await createCertificate('authority');
  const issued = ['-CA', ca.cert, '-CAkey', ca.key, '-addext', 'basicConstraints=CA:FALSE'];
  const server = await createCertificate(
    'server',
    ...issued,
    '-addext',
    'subjectAltName=DNS:temporal.test,IP:127.0.0.1',
  );
  const serverOptions = {
    ca: await readFile(ca.cert),
    cert: await readFile(server.cert),
    key: await readFile(server.key),
  };
  return { ca, client: await createCertificate('client', ...issued), serverOptions };
}

async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => (server.close(), sockets.forEach((socket) => socket.destroy()));
  return { address: `127.0.0.1:${server.address().port}`, close };
}

/** A gateway to the test's Temporal that requires a client certificate and an API key, and records the accepted calls. */
export async function startTemporalGateway({ serverOptions }, address, apiKey) {
  const calls = [];
  const ignore = () => undefined;
  const upstream = connect(`http://${address}`).on('error', ignore);
  const server = createSecureServer({ ...serverOptions, requestCert: true }).on('stream', (stream, headers) => {
    stream.on('error', ignore);
    if (headers.authorization !== `Bearer ${apiKey}`) {
      const refusal = { 'content-type': 'application/grpc', 'grpc-status': 16, 'grpc-message': 'Wrong API key' };
      return stream.respond({ ':status': 200, ...refusal }, { endStream: true });
    }
    calls.push({ method: headers[':path'].split('/').pop(), namespace: headers['temporal-namespace'] });
    const call = upstream.request({ ...headers, ':scheme': 'http', authorization: undefined }).on('error', ignore);
    let trailers = {};
    call.on('trailers', (received) => (trailers = received));
    call.on('response', (upstreamResponse) => {
      if (stream.destroyed) return;
      if ('grpc-status' in upstreamResponse) return stream.respond(upstreamResponse, { endStream: true });
      stream.respond(upstreamResponse, { waitForTrailers: true });
      call.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    stream.on('close', () => call.close(8)).pipe(call);
  });
  const proxy = await listen(server);
  return { address: proxy.address, calls, close: () => (proxy.close(), upstream.destroy()) };
}

/** An HTTPS proxy to whichever of the test's APIs is its `target`. */
export async function startHttpsProxy({ serverOptions }) {
  const proxy = { target: undefined, forwards: true };
  const server = createServer(serverOptions, (incoming, response) => {
    const forwarded = { 'x-forwarded-for': incoming.socket.remoteAddress, 'x-forwarded-proto': 'https' };
    const headers = { ...incoming.headers, ...(proxy.forwards && forwarded) };
    const outgoing = request(
      proxy.target.url + incoming.url,
      { method: incoming.method, headers },
      (upstreamResponse) =>
        upstreamResponse.pipe(response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers)),
    );
    incoming.pipe(outgoing.on('error', () => response.writeHead(502).end()));
  });
  const { address, close } = await listen(server);
  return Object.assign(proxy, { url: `https://${address}`, close });
}
