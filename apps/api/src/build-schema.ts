import type { Provider } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { GraphQLSchemaBuilderModule, GraphQLSchemaFactory } from '@nestjs/graphql';
import type { GraphQLSchema } from 'graphql';
import { FEATURE_MODULES } from './features.js';

/** Builds the schema without instantiating a provider, so it needs no configuration or database. */
export async function buildSchema(): Promise<GraphQLSchema> {
  const providers = FEATURE_MODULES.flatMap((module) => Reflect.getMetadata('providers', module) as Provider[]);
  const app = await NestFactory.createApplicationContext(GraphQLSchemaBuilderModule, { logger: ['error'] });
  return app.get(GraphQLSchemaFactory).create(providers.filter((provider) => typeof provider === 'function'));
}
