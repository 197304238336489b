import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy, Inject } from '@nestjs/common';
import { Database } from '#platform/database';
import { getRequiredGuildId } from '#core/discord';
import { type ApiConfig, apiConfig } from '../api.config.js';
import { startMembershipChecks } from './membership-checks.js';

/** Rechecks guild membership, if a guild is required and there is a bot token to ask with. */
@Injectable()
export class MembershipMonitor implements OnApplicationBootstrap, OnModuleDestroy {
  private stopChecks: (() => void) | undefined;

  constructor(
    private readonly database: Database,
    @Inject(apiConfig.KEY) private readonly config: ApiConfig,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const guildId = getRequiredGuildId(this.config);
    const botToken = this.config.CROUPIER_DISCORD_BOT_TOKEN;
    if (!guildId || !botToken) return;
    // Imported on demand, to keep Discord's libraries out of a process that does not use them.
    const { createBotClient, fetchIsMember } = await import('#clients/discord');
    const rest = createBotClient(this.config, botToken);
    this.stopChecks = startMembershipChecks((userId) => fetchIsMember(rest, guildId, userId), this.database);
  }

  onModuleDestroy(): void {
    this.stopChecks?.();
  }
}
