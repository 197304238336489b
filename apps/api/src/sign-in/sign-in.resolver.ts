import { Args, Context, Field, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { type ApiKey, LoginService } from '#domain/players';
import { Allow } from '../access/allow.js';
import { type CallContext, Integration } from '../access/caller.js';
import { CookieService } from '../access/cookie.service.js';
import { RateLimiterService } from '../limits/rate-limiter.service.js';
import { type LoginModel, SignInResult } from '../players/player.model.js';
import { GuestPolicy } from './guest-policy.js';
import { SignInService } from './sign-in.service.js';

@ObjectType('SignInMethods', { description: 'The ways of signing in that a front end can offer.' })
class SignInMethodsModel {
  @Field({ description: 'Whether `signInAsGuest` is on for this caller.' })
  guest!: boolean;

  @Field(() => String, { nullable: true, description: 'Where to send a browser to sign in with Discord. Null if off.' })
  discordUrl!: string | null;
}

@Resolver()
export class SignInResolver {
  constructor(
    private readonly signIns: SignInService,
    private readonly logins: LoginService,
    private readonly cookies: CookieService,
    private readonly guests: GuestPolicy,
    private readonly rateLimiters: RateLimiterService,
  ) {}

  @Query(() => SignInMethodsModel, { description: 'Which ways of signing in are on.' })
  @Allow('anyone')
  signInMethods(@Context() { incoming }: CallContext): SignInMethodsModel {
    return { guest: this.guests.areGuestsAllowed(incoming), discordUrl: this.signIns.discord?.startUrl ?? null };
  }

  @Mutation(() => SignInResult, {
    description: 'Creates a new guest with some free chips, if guests are admitted. Also sets the login cookie.',
  })
  @Allow('anyone')
  async signInAsGuest(
    @Context() { reply, incoming }: CallContext,
    @Args('name', { description: 'Up to 32 characters.' }) name: string,
  ): Promise<LoginModel> {
    this.guests.assertGuestsAllowed(incoming);
    if (incoming) this.rateLimiters.countSignIn(incoming);
    const login = await this.signIns.signInAsGuest(name);
    this.cookies.setLoginCookie(reply, login);
    return login;
  }

  @Mutation(() => SignInResult, { description: "Signs in one of the integration's own players, new or known." })
  @Allow('integration')
  signInPlayer(
    @Integration() integration: ApiKey,
    @Args('externalId', { description: "The integration's own id for the player, up to 128 characters." })
    externalId: string,
    @Args('name', { description: 'Up to 32 characters. It replaces the name that the player had.' }) name: string,
  ): Promise<LoginModel> {
    return this.signIns.signInIntegrationPlayer(integration, externalId, name);
  }

  @Mutation(() => SignInResult, { description: 'Completes a Discord sign-in for a front end on another site.' })
  @Allow('anyone')
  exchangeLoginCode(
    @Context() { incoming }: CallContext,
    @Args('code', { description: 'The `loginCode` that the browser came back with. It works once.' }) code: string,
    @Args('verifier', { description: 'The text whose SHA-256 was the `challenge`.' }) verifier: string,
  ): Promise<LoginModel> {
    if (incoming) this.rateLimiters.countSignIn(incoming);
    return this.signIns.exchangeLoginCode(code, verifier);
  }

  @Mutation(() => Boolean, { description: "Ends the caller's login and closes its sockets. False if there was none." })
  @Allow('anyone', 'player')
  async logOut(@Context() { caller, token, reply }: CallContext): Promise<boolean> {
    if (caller?.login) await this.logins.endLogin(caller.login.id);
    if (reply && this.cookies.login.read(reply.request.headers) === token) this.cookies.login.clear(reply);
    return caller?.login !== undefined;
  }
}
