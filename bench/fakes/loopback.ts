import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Exchange {
  readonly method: string;
  readonly headers: IncomingHttpHeaders;
  readonly url: URL;
  readonly body: string;
  readonly send: (status: number, json: unknown, headers?: Record<string, string>) => unknown;
  readonly response: ServerResponse;
}

/** An outside service on a free loopback port. A subclass answers in `handle`. */
export abstract class LoopbackServer {
  url = '';
  readonly server = createServer((request, response) => void this.receive(request, response));

  abstract handle(exchange: Exchange): unknown;

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', headers, url = '' } = request;
    // The sender may be killed halfway through its request.
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const send: Exchange['send'] = (status, json, extra = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...extra }).end(JSON.stringify(json));
    await this.handle({ method, headers, url: new URL(url, this.url), body, send, response });
  }
}
