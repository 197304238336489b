import { createReadStream } from 'node:fs';
import type { FastifyInstance } from 'fastify';
import { WEB_DIRECTORY } from './serve-web.js';

/** The page is one file: its script and styles are inline, its fonts are data URLs and its workers are blobs. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' blob:",
  "style-src 'unsafe-inline'",
  "img-src 'self' data:",
  'font-src data:',
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** The build stores the page only as gzip, which is a quarter of its size. */
export function serveGraphiql(server: FastifyInstance): void {
  server.get('/graphiql', (_request, reply) =>
    reply
      .headers({
        'content-type': 'text/html; charset=utf-8',
        'content-encoding': 'gzip',
        'content-security-policy': CONTENT_SECURITY_POLICY,
        'cache-control': 'max-age=3600',
        'x-content-type-options': 'nosniff',
      })
      .send(createReadStream(new URL('graphiql.html.gz', WEB_DIRECTORY))),
  );
}
