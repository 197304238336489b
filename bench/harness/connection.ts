import { connect, type Socket } from 'node:net';

/** Well inside the time after which the server closes an idle connection. */
const MAX_IDLE_MS = 30_000;
const END_OF_HEAD = '\r\n\r\n';

/**
 * Just enough HTTP/1.1 to post to /graphql, one request at a time. The load shares its cores with the servers, and a
 * full client took a sixth of them.
 */
export class Connection {
  private readonly socket: Socket;
  private received: Buffer | undefined;
  private waiting: { resolve: (body: string) => void; reject: (error: Error) => void } | undefined;

  constructor(private readonly url: URL) {
    this.socket = connect({ host: url.hostname, port: Number(url.port), noDelay: true, timeout: MAX_IDLE_MS })
      .on('data', (chunk: Buffer) => this.read(chunk))
      .on('timeout', () => this.socket.destroy())
      .on('error', (error) => this.waiting?.reject(error))
      .on('close', () => this.waiting?.reject(new Error('The connection closed before the answer')));
  }

  get isUsable(): boolean {
    return this.socket.writable;
  }

  post(token: string, body: string): Promise<string> {
    const head = `POST /graphql HTTP/1.1\r\nhost: ${this.url.host}\r\nauthorization: Bearer ${token}\r\n`;
    const type = `content-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}`;
    this.socket.write(head + type + END_OF_HEAD + body);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  private read(chunk: Buffer): void {
    const bytes = (this.received = this.received ? Buffer.concat([this.received, chunk]) : chunk);
    const headLength = bytes.indexOf(END_OF_HEAD);
    if (headLength < 0) return;
    const bodyLength = Number(/^content-length: (\d+)/im.exec(bytes.toString('latin1', 0, headLength))?.[1]);
    const bodyStart = headLength + END_OF_HEAD.length;
    if (bytes.length < bodyStart + bodyLength) return;
    this.received = undefined;
    this.waiting?.resolve(bytes.toString('utf8', bodyStart));
  }
}
