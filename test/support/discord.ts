import { createHash, randomInt, randomUUID } from 'node:crypto';
import { LoopbackServer } from '../../bench/fakes/loopback.js';
import { GUILD } from '../../bench/fakes/unbelievaboat.js';

export { GUILD };
const APP = { id: '800000000000000001', secret: 'the-client-secret' };

export const USER_AGENT = /^DiscordBot \(https?:\/\/\S+, \d+\.\d+\.\d+\)/;

export const computeChallenge = (verifier) => createHash('sha256').update(verifier).digest('base64url');

/** Its id is beyond 2^53, so any trip through a number would show. */
export const createDiscordUser = (fields = {}) => ({
  id: `70000000${randomInt(1e9, 1e10)}`,
  username: 'dora',
  global_name: 'Dora',
  guilds: [GUILD],
  ...fields,
});

/** Discord's OAuth 2 endpoints, with single-use codes, PKCE and scopes enforced. */
export class FakeDiscord extends LoopbackServer {
  codes = new Map();
  tokens = new Map();
  paths = [];
  /** Rules that the casino has broken. */
  breaches = [];
  /** By the end of a path: the status to answer it with, once. */
  faults = new Map();

  settings = (publicUrl) => ({
    CROUPIER_PUBLIC_URL: publicUrl,
    CROUPIER_DISCORD_URL: this.url,
    CROUPIER_DISCORD_CLIENT_ID: APP.id,
    CROUPIER_DISCORD_CLIENT_SECRET: APP.secret,
  });

  /** What the consent page does for a user who agrees, or for nobody. Returns the address that it redirects to. */
  consent(authorizeUrl, user) {
    const url = new URL(authorizeUrl);
    const params = Object.fromEntries(url.searchParams);
    const expected = [`${this.url}/oauth2/authorize`, APP.id, 'code', 'S256'];
    const actual = [url.origin + url.pathname, params.client_id, params.response_type, params.code_challenge_method];
    if (actual.join() !== expected.join()) throw new Error(`Discord would reject ${authorizeUrl}`);
    const code = randomUUID();
    if (user) this.codes.set(code, { ...params, user });
    const result = user ? { code } : { error: 'access_denied' };
    return new URL(`${params.redirect_uri}?${new URLSearchParams({ ...result, state: params.state })}`);
  }

  handle(request) {
    if (USER_AGENT.test(request.headers['user-agent'])) return this.route(request);
    this.breaches.push(`the User-Agent ${request.headers['user-agent']}`);
    return request.send(403, { message: 'Forbidden', code: 0 });
  }

  route({ method, url: { pathname }, headers, body, send }) {
    this.paths.push(pathname);
    const [ending, status] = [...this.faults].find(([end]) => pathname.endsWith(end)) ?? [];
    if (this.faults.delete(ending)) return send(status, { message: 'Not now', retry_after: 0.5 });
    if (method === 'POST' && pathname === '/api/oauth2/token') return this.exchange(headers, body, send);

    const grant = this.tokens.get(headers.authorization?.replace(/^Bearer /, ''));
    if (!grant) return send(401, { message: '401: Unauthorized', code: 0 });
    const { guilds, member, ...user } = grant.user;
    if (pathname === '/api/v10/users/@me') return send(200, user);
    if (!grant.scope.split(' ').includes('guilds.members.read')) return send(401, { message: '401: Unauthorized' });
    const isMember = guilds.some((guild) => pathname === `/api/v10/users/@me/guilds/${guild}/member`);
    return isMember
      ? send(200, { user, roles: [], flags: 0, ...member })
      : send(404, { message: 'Unknown Guild', code: 10004 });
  }

  exchange(headers, body, send) {
    if (!headers['content-type'].startsWith('application/x-www-form-urlencoded'))
      return send(400, { error: 'invalid_request' });
    const form = Object.fromEntries(new URLSearchParams(body));
    if (form.client_id !== APP.id || form.client_secret !== APP.secret) return send(401, { error: 'invalid_client' });
    if (form.grant_type === 'client_credentials')
      return send(200, { access_token: randomUUID(), token_type: 'Bearer' });
    const grant = this.codes.get(form.code);
    this.codes.delete(form.code);
    if (grant?.redirect_uri !== form.redirect_uri || grant.code_challenge !== computeChallenge(form.code_verifier)) {
      return send(400, { error: 'invalid_grant', error_description: 'Invalid code' });
    }
    const token = randomUUID();
    this.tokens.set(token, grant);
    return send(200, { access_token: token, token_type: 'Bearer', expires_in: 604_800, scope: grant.scope });
  }
}
