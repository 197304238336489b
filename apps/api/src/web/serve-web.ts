import { basename, dirname } from 'node:path';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';

export const WEB_DIRECTORY = new URL('../../../../web/', import.meta.url);
const VERIFIER = 'verify.html';

function buildContentSecurityPolicy(mayConnect: boolean): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    `connect-src ${mayConnect ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

function setHeaders(reply: FastifyReply, path: string): void {
  const isNamedByContent = basename(dirname(path)) === 'assets';
  void reply.headers({
    'cache-control': isNamedByContent ? 'public, max-age=31536000, immutable' : 'no-cache',
    // The verifier page is denied all network connections.
    'content-security-policy': buildContentSecurityPolicy(!basename(path).startsWith(VERIFIER)),
    'referrer-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
    vary: 'accept-encoding',
  });
}

/** Serves the built web casino, whose files were compressed when it was built. */
export async function serveWeb(server: FastifyInstance): Promise<void> {
  await server.register(fastifyStatic, { root: WEB_DIRECTORY, serve: false, preCompressed: true, setHeaders });
  server.get('/', (_request, reply) => reply.sendFile('index.html'));
  server.get('/verify', (_request, reply) => reply.sendFile(VERIFIER));
  server.get('/icon.svg', (_request, reply) => reply.sendFile('icon.svg'));
  server.get<{ Params: { file: string } }>('/assets/:file(^[\\w-][\\w.-]*$)', ({ params }, reply) =>
    reply.sendFile(`assets/${params.file}`),
  );
  // The site routes its own pages. Programs that ask for an unknown path still get a 404.
  server.get('/*', ({ headers }, reply) =>
    headers.accept?.includes('text/html') ? reply.sendFile('index.html') : reply.callNotFound(),
  );
}
