import { type DocumentNode, type FragmentDefinitionNode, Kind, type SelectionSetNode } from 'graphql';
import { indexByKey } from '#core/common';
import { MAX_ALIASES, MAX_DEPTH, MAX_REPEATS, MAX_SELECTIONS } from '../graphql/limits.js';
import { LimitError } from './limit-error.js';

export function indexFragments({ definitions }: DocumentNode): Map<string, FragmentDefinitionNode> {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  return indexByKey(fragments, ({ name }) => name.value);
}

const createTooLargeError = (constraint: string): LimitError =>
  new LimitError('DOCUMENT_TOO_LARGE', `A document may ${constraint}.`);

/**
 * Refuses a document that is too large, deep or aliased once its fragments are expanded, and otherwise returns
 * its number of selections. This comes before validation, whose time is not linear, so it takes any parsed document.
 */
export function checkDocumentShape(document: DocumentNode): number {
  const fragments = indexFragments(document);
  const visitedSets = new Set<SelectionSetNode>();
  const ancestorSets = new Set<SelectionSetNode>();
  const countByName = new Map<string, number>();
  let selectionCount = 0;
  let aliasCount = 0;

  function countName(name: string): void {
    const count = (countByName.get(name) ?? 0) + 1;
    if (count > MAX_REPEATS) throw createTooLargeError(`name one field ${MAX_REPEATS} times`);
    countByName.set(name, count);
  }

  function visitSelectionSet(set: SelectionSetNode | undefined, depth: number): void {
    // Validation reports an unknown fragment, and one that contains itself.
    if (!set || ancestorSets.has(set)) return;
    if (depth > MAX_DEPTH) throw new LimitError('TOO_DEEP', `Fields may be nested ${MAX_DEPTH} deep.`);
    const isFirstVisit = !visitedSets.has(set);
    visitedSets.add(set);
    ancestorSets.add(set);
    for (const selection of set.selections) {
      if (++selectionCount > MAX_SELECTIONS)
        throw createTooLargeError(`make ${MAX_SELECTIONS} selections, counting its fragments'`);
      if (selection.kind === Kind.FRAGMENT_SPREAD)
        visitSelectionSet(fragments.get(selection.name.value)?.selectionSet, depth);
      else if (selection.kind === Kind.INLINE_FRAGMENT) visitSelectionSet(selection.selectionSet, depth);
      else {
        if (selection.alias && ++aliasCount > MAX_ALIASES)
          throw new LimitError('TOO_MANY_ALIASES', `A document may have ${MAX_ALIASES} aliases.`);
        if (isFirstVisit) countName((selection.alias ?? selection.name).value);
        visitSelectionSet(selection.selectionSet, depth + 1);
      }
    }
    ancestorSets.delete(set);
  }

  for (const definition of document.definitions)
    if (definition.kind === Kind.OPERATION_DEFINITION) visitSelectionSet(definition.selectionSet, 1);
  // Validation reads unused fragments too.
  for (const definition of document.definitions)
    if (definition.kind === Kind.FRAGMENT_DEFINITION && !visitedSets.has(definition.selectionSet))
      visitSelectionSet(definition.selectionSet, 1);
  return selectionCount;
}
