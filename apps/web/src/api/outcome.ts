import type { FragmentDefinitionNode } from '@0no-co/graphql.web';
import type { Document } from './graphql.js';

export interface OutcomeSelector<Fields> {
  readonly fragment: unknown;
  readonly fragmentName: string;
  /** Returns undefined if `round` has no outcome of the fragment's type. */
  select(round: { readonly outcome: { readonly __typename: string } | null } | null | undefined): Fields | undefined;
}

/** Each game's `outcome.ts` exports one as `outcomeSelector`. The shared round fragment includes them all. */
export function createOutcomeSelector<Fields>(
  fragment: Document<Fields, never, unknown> | Document<Fields, object, unknown>,
): OutcomeSelector<Fields> {
  const { name, typeCondition } = fragment.definitions[0] as FragmentDefinitionNode;
  return {
    fragment,
    fragmentName: name.value,
    select: (round) =>
      round?.outcome?.__typename === typeCondition.name.value ? (round.outcome as Fields) : undefined,
  };
}
