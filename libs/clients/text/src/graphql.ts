import { initGraphQLTada, type TadaDocumentNode } from 'gql.tada';
import { type DocumentNode, Kind } from 'graphql';
import type { ApiScalars } from '#clients/sdk';
import type { introspection } from './schema.js';

export type { ResultOf, TadaDocumentNode as Document } from 'gql.tada';

/** Parses a document, and infers the types of its result and variables from schema.graphql. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: ApiScalars;
}>();

export type Fragment = DocumentNode;

/** One fragment that spreads `fragments`. Their fields are untyped here, and typed in the game that declares each. */
export function mergeFragments<const Name extends string, const On extends string>(
  name: Name,
  on: On,
  fragments: readonly Fragment[],
): TadaDocumentNode<object, object, { fragment: Name; on: On; masked: false }> {
  const spreads = fragments.map(({ definitions: [first] }) =>
    first?.kind === Kind.FRAGMENT_DEFINITION ? `...${first.name.value}` : '',
  );
  const source = `fragment ${name} on ${on} { ${spreads.join(' ')} }`;
  const document: unknown = graphql(source, fragments as []);
  return document as ReturnType<typeof mergeFragments<Name, On>>;
}
