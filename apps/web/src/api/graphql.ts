import { initGraphQLTada } from 'gql.tada';
import type { ApiScalars } from '#clients/sdk';
import type { introspection } from './schema.js';

/** Writes a document whose result and variables take their types from schema.graphql. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: ApiScalars;
}>();

export type { ResultOf, TadaDocumentNode as Document } from 'gql.tada';
