import * as oauth from 'openid-client';
import {
  type DiscordUser,
  discordUserSchema,
  getRequiredGuildId,
  guildMemberSchema,
  isFullMember,
} from '#core/discord';
import { DISCORD_PATH, getDiscordRedirectUrl, getDiscordHeaders } from '#domain/players';
import type { ApiConfig } from '../api.config.js';

/** The OAuth state and PKCE verifier, kept between the redirect to Discord and the callback. */
export interface Challenge {
  readonly state: string;
  readonly verifier: string;
}

const TIMEOUT_SECONDS = 10;

/** Discord's OAuth 2 flow. The access token is used for two requests and is not stored. */
export class DiscordOAuthClient {
  readonly startUrl: string;
  private readonly redirectUrl: string;
  private readonly guildId;
  private readonly api: string;
  private readonly config: oauth.Configuration;

  constructor(settings: ApiConfig, clientId: string, clientSecret: string, publicUrl: string) {
    const issuer = settings.CROUPIER_DISCORD_URL;
    this.guildId = getRequiredGuildId(settings);
    this.api = `${issuer}/api`;
    const endpoints = {
      authorization_endpoint: `${issuer}/oauth2/authorize`,
      token_endpoint: `${this.api}/oauth2/token`,
    };
    this.startUrl = publicUrl + DISCORD_PATH;
    this.redirectUrl = getDiscordRedirectUrl(publicUrl);
    this.config = new oauth.Configuration({ issuer, ...endpoints }, clientId, clientSecret);
    this.config.timeout = TIMEOUT_SECONDS;
    const discordHeaders = getDiscordHeaders(publicUrl);
    this.config[oauth.customFetch] = (url, options) =>
      fetch(url, { ...options, headers: { ...options.headers, ...discordHeaders } });
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- so marked only to make its use stand out
    if (issuer.startsWith('http:')) oauth.allowInsecureRequests(this.config);
  }

  async startSignIn(): Promise<Challenge & { readonly url: URL }> {
    const [state, verifier] = [oauth.randomState(), oauth.randomPKCECodeVerifier()];
    const url = oauth.buildAuthorizationUrl(this.config, {
      redirect_uri: this.redirectUrl,
      scope: this.guildId ? 'identify guilds.members.read' : 'identify',
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { state, verifier, url };
  }

  /** Returns undefined for a user who is not a full guild member. Throws on an unexpected response. */
  async completeSignIn(query: URLSearchParams, { state, verifier }: Challenge): Promise<DiscordUser | undefined> {
    const callback = new URL(`${this.redirectUrl}?${query.toString()}`);
    const checks = { expectedState: state, pkceCodeVerifier: verifier };
    const { access_token: token } = await oauth.authorizationCodeGrant(this.config, callback, checks);
    const get = async (path: string): Promise<Response> => {
      const response = await oauth.fetchProtectedResource(this.config, token, new URL(`${this.api}/v10${path}`), 'GET');
      if ([200, 403, 404].includes(response.status)) return response;
      throw new Error(`Discord returned status=${response.status} for path=${path}`);
    };
    const user = discordUserSchema.parse(await (await get('/users/@me')).json());
    if (!this.guildId) return user;
    const membership = await get(`/users/@me/guilds/${this.guildId}/member`);
    if (membership.status === 200)
      return isFullMember(guildMemberSchema.parse(await membership.json())) ? user : undefined;
    await membership.body?.cancel();
    return undefined;
  }
}

/** Returns undefined unless sign-in with Discord is configured. */
export function createDiscordOAuthClient(settings: ApiConfig): DiscordOAuthClient | undefined {
  const { CROUPIER_DISCORD_CLIENT_ID: id, CROUPIER_DISCORD_CLIENT_SECRET: secret, CROUPIER_PUBLIC_URL: url } = settings;
  return id && secret && url ? new DiscordOAuthClient(settings, id, secret, url) : undefined;
}
