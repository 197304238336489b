import { applyDecorators, type CustomDecorator, SetMetadata } from '@nestjs/common';

export type Audience = 'anyone' | 'player' | 'operator' | 'integration';

export const AUDIENCES = 'croupier:audiences';
export const DEFERS_LOGIN_CHECK = 'croupier:confirms-login';

/** Declares the audiences of a query, mutation, subscription or route. Without it, access is denied. */
export const Allow = (...audiences: [Audience, ...Audience[]]): CustomDecorator => SetMetadata(AUDIENCES, audiences);

/** Like `@Allow('player')`, but leaves the login check to the transaction of `BettingService`. */
export const AllowBettor = (): MethodDecorator =>
  applyDecorators(Allow('player'), SetMetadata(DEFERS_LOGIN_CHECK, true));
