import { readFile } from 'node:fs/promises';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Args, Context, GraphQLModule, Mutation, Resolver } from '@nestjs/graphql';
import { MercuriusDriver, type MercuriusDriverConfig } from '@nestjs/mercurius';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { assertDefined } from '#core/common';
import { coin, slots, SPIN } from '#core/games';
import { runService } from '#platform/config';
import { BaselineCasino } from './casino.js';

interface Input {
  readonly requestId: string;
  readonly stake: number;
  readonly side: string;
}

const casino = await BaselineCasino.connect(assertDefined(process.env.DATABASE_URL, 'DATABASE_URL'));
const coinRules = coin.rulesSchema.parse({});
const slotsRules = slots.rulesSchema.parse({});

@Resolver()
class BaselineResolver {
  @Mutation()
  async signInAsGuest(): Promise<object> {
    return { __typename: 'Login', ...(await casino.signIn()) };
  }

  @Mutation()
  async flipCoin(@Context('token') token: string, @Args('input') { requestId, stake, side }: Input): Promise<object> {
    const wager = { selection: coin.parseSelection(side), stake };
    return { __typename: 'Bet', ...(await casino.play(token, requestId, coin, coinRules, wager)) };
  }

  @Mutation()
  async spinSlots(@Context('token') token: string, @Args('input') { requestId, stake }: Input): Promise<object> {
    return {
      __typename: 'Bet',
      ...(await casino.play(token, requestId, slots, slotsRules, { selection: SPIN, stake })),
    };
  }
}

// It serves the product's own schema, so that both answer the very same documents.
@Module({
  imports: [
    GraphQLModule.forRoot<MercuriusDriverConfig>({
      driver: MercuriusDriver,
      typeDefs: await readFile('schema.graphql', 'utf8'),
      jit: 1,
      context: ({ headers }: FastifyRequest) => ({ token: headers.authorization?.slice('Bearer '.length) }),
    }),
  ],
  providers: [BaselineResolver],
})
class BaselineModule {}

await runService('baseline API', async () => {
  const app = await NestFactory.create(BaselineModule, new FastifyAdapter(), { logger: ['error'] });
  await app.listen(Number(process.env.CROUPIER_PORT), '127.0.0.1');
  return () => app.close();
});
