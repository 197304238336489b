import { BadRequestException, Controller, Get, NotFoundException, Req, Res, Inject } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Refusal } from '#core/common';
import { DISCORD_PATH } from '#domain/players';
import { logger } from '#platform/config';
import { Allow } from '../access/allow.js';
import { CookieService } from '../access/cookie.service.js';
import { OriginPolicy } from '../access/origin-policy.js';
import { type ApiConfig, apiConfig } from '../api.config.js';
import { RateLimiterService } from '../limits/rate-limiter.service.js';
import type { DiscordOAuthClient, Challenge } from './discord-oauth-client.js';
import { SignInService } from './sign-in.service.js';

const ATTEMPT_TTL_MS = 10 * 60_000;

const getOrigin = (url: string): string => URL.parse(url)?.origin ?? '';

interface Destination {
  readonly returnTo: string;
  readonly challenge?: string;
}

type Attempt = Destination & Challenge;

function createDestinationSchema(publicUrl: string | undefined, origins: OriginPolicy): z.ZodType<Destination> {
  return z
    .object({
      returnTo: z
        .string()
        .default('/')
        .transform((text) => URL.parse(text, publicUrl)?.href ?? '')
        .pipe(z.url({ protocol: /^https?$/, error: 'must be a web address' }).max(800))
        .refine((url) => origins.isAllowedOrigin(getOrigin(url)), 'must be on an allowed origin'),
      challenge: z.base64url().length(43).optional(),
    })
    .refine(
      ({ returnTo, challenge }) => challenge !== undefined || getOrigin(returnTo) === publicUrl,
      'A front end on another origin must send a challenge',
    );
}

/** The query parameters added to `returnTo`. Empty if the login cookie was set. */
interface SignInOutcome {
  readonly loginCode?: string;
  readonly loginError?: 'DENIED' | 'NOT_A_MEMBER' | 'SUSPENDED' | 'TOO_MANY_SIGN_INS' | 'FAILED';
}

@Controller(DISCORD_PATH)
export class DiscordSignInController {
  private readonly destinationSchema: z.ZodType<Destination>;
  private readonly attemptSchema: z.ZodType<Attempt>;

  constructor(
    private readonly signIns: SignInService,
    private readonly cookies: CookieService,
    private readonly rateLimiters: RateLimiterService,
    origins: OriginPolicy,
    @Inject(apiConfig.KEY) config: ApiConfig,
  ) {
    this.destinationSchema = createDestinationSchema(config.CROUPIER_PUBLIC_URL, origins);
    this.attemptSchema = this.destinationSchema.and(z.object({ state: z.string(), verifier: z.string() }));
  }

  @Get()
  @Allow('anyone')
  async startSignIn(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { url, ...challenge } = await this.requireDiscord().startSignIn();
    const destination = this.destinationSchema.safeParse(request.query);
    if (!destination.success) throw new BadRequestException(z.prettifyError(destination.error));
    const attempt = new URLSearchParams({ ...challenge, ...destination.data });
    this.cookies.signInAttempt.set(
      reply,
      Buffer.from(attempt.toString()).toString('base64url'),
      Date.now() + ATTEMPT_TTL_MS,
    );
    await reply.header('cache-control', 'no-store').redirect(url.href, 302);
  }

  @Get('callback')
  @Allow('anyone')
  async completeSignIn(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const query = new URL(request.url, this.requireDiscord().startUrl).searchParams;
    const stored = new URLSearchParams(
      Buffer.from(this.cookies.signInAttempt.read(request.headers) ?? '', 'base64url').toString(),
    );
    const attempt = this.attemptSchema.safeParse(Object.fromEntries(stored)).data;
    if (attempt?.state !== query.get('state')) {
      throw new BadRequestException('This sign-in has expired, or began in another browser. Start again.');
    }
    this.cookies.signInAttempt.clear(reply);

    const outcome = await this.signIn(query, attempt, reply).catch((error: unknown): SignInOutcome => {
      if (error instanceof Refusal && (error.code === 'SUSPENDED' || error.code === 'TOO_MANY_SIGN_INS'))
        return { loginError: error.code };
      logger.warn({ err: error }, 'Signing in with Discord failed');
      return { loginError: 'FAILED' };
    });
    const destination = new URL(attempt.returnTo);
    for (const name of ['loginCode', 'loginError'] as const) {
      if (outcome[name]) destination.searchParams.set(name, outcome[name]);
      else destination.searchParams.delete(name);
    }
    await reply.header('cache-control', 'no-store').redirect(destination.href, 302);
  }

  private async signIn(query: URLSearchParams, attempt: Attempt, reply: FastifyReply): Promise<SignInOutcome> {
    if (query.get('error') === 'access_denied') return { loginError: 'DENIED' };
    this.rateLimiters.countSignIn(reply.request.raw);
    const user = await this.requireDiscord().completeSignIn(query, attempt);
    if (!user) return { loginError: 'NOT_A_MEMBER' };
    const { id } = await this.signIns.registerDiscordUser(user);
    const { challenge } = attempt;
    if (challenge) return { loginCode: await this.signIns.issueLoginCode(id, challenge) };
    this.cookies.setLoginCookie(reply, await this.signIns.issueLogin(id));
    return {};
  }

  private requireDiscord(): DiscordOAuthClient {
    if (this.signIns.discord) return this.signIns.discord;
    throw new NotFoundException('Signing in with Discord is not set up.');
  }
}
