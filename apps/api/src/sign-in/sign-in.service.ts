import { Injectable, Inject } from '@nestjs/common';
import { type DiscordUser } from '#core/discord';
import {
  type ApiKey,
  createIntegrationIdentity,
  LoginService,
  redeemLoginCode,
  issueLoginCode,
  type IssuedLogin,
} from '#domain/players';
import { registerPlayer, findOrRegisterPlayer, findOrRegisterDiscordUser } from '#domain/registration';
import { Database, type Transaction } from '#platform/database';
import { type ApiConfig, apiConfig } from '../api.config.js';
import type { LoginModel } from '../players/player.model.js';
import { readPlayerSnapshot } from '../players/snapshot.js';
import { createDiscordOAuthClient, type DiscordOAuthClient } from './discord-oauth-client.js';

@Injectable()
export class SignInService {
  /** Undefined unless sign-in with Discord is configured. */
  readonly discord: DiscordOAuthClient | undefined;

  constructor(
    private readonly database: Database,
    private readonly logins: LoginService,
    @Inject(apiConfig.KEY) private readonly config: ApiConfig,
  ) {
    this.discord = createDiscordOAuthClient(config);
  }

  signInAsGuest(name: string): Promise<LoginModel> {
    return this.signIn(async (tx) => (await registerPlayer(tx, 'GUEST', name, this.config.CROUPIER_GUEST_CHIPS)).id);
  }

  signInIntegrationPlayer(integration: ApiKey, externalId: string, name: string): Promise<LoginModel> {
    const identity = createIntegrationIdentity(integration.name, externalId);
    return this.signIn(async (tx) => (await findOrRegisterPlayer(tx, identity, name)).id, integration.id);
  }

  exchangeLoginCode(code: string, verifier: string): Promise<LoginModel> {
    return this.signIn((tx) => redeemLoginCode(tx, code, verifier));
  }

  registerDiscordUser(user: DiscordUser): Promise<{ readonly id: string }> {
    return this.database.transaction((tx) => findOrRegisterDiscordUser(tx, user));
  }

  issueLoginCode(playerId: string, challenge: string): Promise<string> {
    return this.database.transaction((tx) => issueLoginCode(tx, playerId, challenge));
  }

  issueLogin(playerId: string): Promise<IssuedLogin> {
    return this.database.transaction((tx) => this.logins.issueLogin(tx, playerId));
  }

  private signIn(identify: (tx: Transaction) => Promise<string>, keyId?: string): Promise<LoginModel> {
    return this.database.transaction(async (tx) => {
      const playerId = await identify(tx);
      return { ...(await this.logins.issueLogin(tx, playerId, keyId)), player: await readPlayerSnapshot(tx, playerId) };
    });
  }
}
