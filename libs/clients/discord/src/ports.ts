import type { Api } from '#clients/text';
import type { DiscordUser } from '#core/discord';

export interface Logger {
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

export interface SessionOwner {
  readonly playerId: string;
  readonly sessionId: string;
}

/** Each command of a player may reach a different process. The latest command's session delivers their events. */
export interface SessionStore {
  /** The tables that the player last played at through Discord. */
  getTableIds(playerId: string): Promise<string[]>;
  saveTableIds(playerId: string, tableIds: readonly string[]): Promise<void>;
  /** Makes `owner` responsible for the events after `cursors`. */
  claimSession(owner: SessionOwner, cursors: readonly string[], tableIds: readonly string[]): Promise<void>;
  /** True for the current session, and for its predecessor if `cursor` is from before the handover. */
  canDeliverEvent(owner: SessionOwner, cursor?: string): Promise<boolean>;
}

export interface AnnouncementStore {
  /** Every process receives each event. True only for the first caller, which then announces it. */
  claimEvent(channelId: string, cursor: string): Promise<boolean>;
}

/** What the hosting process provides for handling interactions. */
export interface InteractionPorts {
  readonly sessionStore: SessionStore;
  readonly logger: Logger;
  /** Finds or registers the player of a `user` that Discord has authenticated. */
  signIn(user: DiscordUser): Promise<{ playerId: string; api: Api }>;
}
