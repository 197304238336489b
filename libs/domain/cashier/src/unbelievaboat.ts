import { Inject, Injectable } from '@nestjs/common';
import { type ConfigType, registerAs } from '@nestjs/config';
import { Client, fetch, type Headers, type RequestInit, type Response } from 'undici';
import { z } from 'zod';
import { positiveIntegerSetting, loadChipPolicy, loadSettings, logger } from '#platform/config';

/** The outcome of one request. Only `unknown` leaves it open whether a PATCH was applied. */
export type UnbelievaBoatResponse =
  | { readonly kind: 'ok'; readonly cash: number }
  | { readonly kind: 'wait'; readonly waitMs: number }
  | { readonly kind: 'refused' | 'unsent' | 'unknown'; readonly cause: string };

interface Member {
  readonly guildId: string;
  readonly discordId: string;
}

const REFUSALS: Readonly<Record<number, string>> = {
  400: 'rejected the request',
  401: "does not accept the casino's token",
  403: 'has not given the casino access to the guild',
  404: 'does not know the guild or the user',
};

const MIN_WAIT_MS = 100;
const DEFAULT_WAIT_MS = 1_000;
const MAX_WAIT_MS = 3_600_000;

export const unbelievaBoatSettings = z.object({
  CROUPIER_UNBELIEVABOAT_TOKEN: z
    .string('must be set when the cashier is on')
    .trim()
    .regex(/^[!-~]+$/, 'must be the token alone'),
  CROUPIER_UNBELIEVABOAT_URL: z.url({ protocol: /^https?$/ }).default('https://unbelievaboat.com/api/v1'),
  CROUPIER_UNBELIEVABOAT_TIMEOUT_MS: positiveIntegerSetting.max(60_000).default(8_000),
});

/** `settings` is undefined while the cashier is off. */
export const unbelievaBoatConfig = registerAs('unbelievaBoat', () => ({
  settings: loadChipPolicy().cashier ? loadSettings(unbelievaBoatSettings) : undefined,
}));

const userSchema = z.object({ cash: z.union([z.number(), z.enum(['Infinity', '-Infinity']).transform(Number)]) });
const limitSchema = z.object({ retry_after: z.number().optional(), global: z.boolean().optional() }).catch({});

/** UnbelievaBoat's economy API. It never repeats a request by itself, because a repeated PATCH is applied twice. */
@Injectable()
export class UnbelievaBoatClient {
  readonly timeoutMs: number;
  private readonly settings: ConfigType<typeof unbelievaBoatConfig>['settings'];
  private pausedUntil = 0;

  constructor(@Inject(unbelievaBoatConfig.KEY) { settings }: ConfigType<typeof unbelievaBoatConfig>) {
    this.settings = settings;
    this.timeoutMs = settings?.CROUPIER_UNBELIEVABOAT_TIMEOUT_MS ?? 0;
  }

  readCash(member: Member): Promise<UnbelievaBoatResponse> {
    return this.send(member, { method: 'GET' }, this.timeoutMs);
  }

  /** Not sent at all once `deadline` has passed, as it has for a process that was frozen after its claim. */
  changeCash(member: Member, cash: number, reason: string, deadline: number): Promise<UnbelievaBoatResponse> {
    return this.send(member, { method: 'PATCH', body: JSON.stringify({ cash, reason }) }, deadline - Date.now());
  }

  private async send(
    { guildId, discordId }: Member,
    request: RequestInit,
    timeoutMs: number,
  ): Promise<UnbelievaBoatResponse> {
    if (!this.settings) return { kind: 'refused', cause: 'The cashier has been switched off.' };
    const pauseMs = this.pausedUntil - Date.now();
    if (pauseMs > 0 || timeoutMs <= 0) return { kind: 'wait', waitMs: Math.max(pauseMs, MIN_WAIT_MS) };

    const { CROUPIER_UNBELIEVABOAT_URL: base, CROUPIER_UNBELIEVABOAT_TOKEN: token } = this.settings;
    const url = new URL(`${base.replace(/\/+$/, '')}/guilds/${guildId}/users/${discordId}`);
    // Each call has its own connection: if that was never established, no byte of the request was sent.
    const connection = { isEstablished: false };
    const client = new Client(url.origin).once('connect', () => (connection.isEstablished = true));
    try {
      const response = await fetch(url, {
        ...request,
        dispatcher: client,
        headers: { authorization: token, 'content-type': 'application/json' },
        redirect: 'manual',
        signal: AbortSignal.timeout(timeoutMs),
      });
      return await this.parseResponse(response);
    } catch (error) {
      logger.warn({ err: error }, 'UnbelievaBoat did not answer');
      return connection.isEstablished
        ? { kind: 'unknown', cause: 'UnbelievaBoat did not answer.' }
        : { kind: 'unsent', cause: 'UnbelievaBoat could not be reached.' };
    } finally {
      void client.destroy();
    }
  }

  private async parseResponse(response: Response): Promise<UnbelievaBoatResponse> {
    const { status, headers } = response;
    // A refusal or a rate limit is definite by its status, even when a proxy wrote the body.
    const body: unknown = await response.json().catch(() => undefined);
    if (status === 429) return { kind: 'wait', waitMs: this.recordRateLimit(body, headers) };
    const user = status === 200 ? userSchema.safeParse(body).data : undefined;
    if (user) return { kind: 'ok', cash: user.cash };
    logger.warn({ status }, 'UnbelievaBoat answered with no balance');
    const refusal = REFUSALS[status];
    if (refusal) return { kind: 'refused', cause: `UnbelievaBoat ${refusal} (${status}).` };
    return { kind: 'unknown', cause: `UnbelievaBoat gave no clear answer (${status}).` };
  }

  private recordRateLimit(body: unknown, headers: Headers): number {
    const limit = limitSchema.parse(body);
    const untilReset = Number(headers.get('x-ratelimit-reset')) - Date.now();
    // UnbelievaBoat's own client reads this header first, and as milliseconds rather than HTTP's seconds.
    const headerMs = Number(headers.get('retry-after')) || undefined;
    const requestedMs = headerMs ?? limit.retry_after ?? (untilReset > 0 ? untilReset : DEFAULT_WAIT_MS);
    const waitMs = Math.ceil(Math.min(Math.max(requestedMs, MIN_WAIT_MS), MAX_WAIT_MS));
    if (limit.global) this.pausedUntil = Math.max(this.pausedUntil, Date.now() + waitMs);
    return waitMs;
  }
}
