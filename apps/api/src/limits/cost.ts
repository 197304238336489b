import {
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  getNullableType,
  type GraphQLCompositeType,
  type GraphQLField,
  type GraphQLSchema,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
  valueFromASTUntyped,
} from 'graphql';
import { assertDefined } from '#core/common';
import { MAX_PAGE_SIZE } from '../graphql/limits.js';
import { ITEM_WEIGHTS, LENGTHS, ROOT_WEIGHTS, DEFAULT_LIST_LENGTH, WEIGHTS } from './weights.js';

export type Variables = Readonly<Record<string, unknown>> | null | undefined;

/** A plain number, unless a variable gives a page's size. */
export type Cost = number | ((variables: Variables) => number);

export interface CostInput {
  readonly schema: GraphQLSchema;
  readonly operation: OperationDefinitionNode;
  readonly fragments: ReadonlyMap<string, FragmentDefinitionNode>;
  /** List lengths by `Type.field`. Defaults to the estimates in `LENGTHS`. */
  readonly lengths?: Readonly<Record<string, number>>;
}

type Field = GraphQLField<unknown, unknown>;

export const evaluateCost = (cost: Cost, variables: Variables): number =>
  typeof cost === 'number' ? cost : cost(variables);

function combineCosts(
  costs: readonly Cost[],
  step: (accumulator: number, next: number) => number,
  start: number,
): Cost {
  const total = (variables: Variables): number =>
    costs.reduce<number>((accumulator, cost) => step(accumulator, evaluateCost(cost, variables)), start);
  return costs.every((cost) => typeof cost === 'number') ? total(undefined) : total;
}

const addCosts = (costs: readonly Cost[]): Cost => combineCosts(costs, (a, b) => a + b, 0);
const multiplyCosts = (costs: readonly Cost[]): Cost => combineCosts(costs, (a, b) => a * b, 1);
const getMaximumCost = (costs: readonly Cost[]): Cost => combineCosts(costs, Math.max, 0);

/** The resolver rejects a size that is out of range. */
const clampPageSize = (size: unknown): number => Math.min(Math.max(Number(size) || 1, 1), MAX_PAGE_SIZE);

function estimateListLength(
  parent: string,
  field: Field,
  node: FieldNode,
  { operation, lengths = LENGTHS }: CostInput,
): Cost {
  const first = field.args.find(({ name }) => name === 'first');
  if (!first) {
    // The field that returned the page has already counted its items.
    if (!isListType(getNullableType(field.type)) || parent.endsWith('Page')) return 1;
    return lengths[`${parent}.${field.name}`] ?? DEFAULT_LIST_LENGTH;
  }
  const argumentValue = node.arguments?.find(({ name }) => name.value === 'first')?.value;
  if (argumentValue?.kind !== Kind.VARIABLE)
    return clampPageSize(argumentValue ? valueFromASTUntyped(argumentValue) : first.defaultValue);
  const name = argumentValue.name.value;
  const variableDefault = operation.variableDefinitions?.find(
    ({ variable }) => variable.name.value === name,
  )?.defaultValue;
  const fallback = variableDefault ? valueFromASTUntyped(variableDefault) : first.defaultValue;
  return (variables) => clampPageSize(typeof variables?.[name] === 'number' ? variables[name] : fallback);
}

/** Estimates the cost of an operation. The document must be valid, and have passed `checkDocumentShape`. */
export function estimateCost(input: CostInput): Cost {
  const { schema, operation, fragments } = input;
  const root = schema.getRootType(operation.operation);

  function estimateField(parent: GraphQLCompositeType, node: FieldNode): Cost {
    const name = node.name.value;
    const field =
      ('getFields' in parent ? parent.getFields()[name] : undefined) ??
      [SchemaMetaFieldDef, TypeMetaFieldDef].find((meta) => meta.name === name);
    if (!field) return 1;
    const path = `${parent.name}.${name}`;
    const weight = WEIGHTS[path] ?? (parent === root ? ROOT_WEIGHTS[operation.operation] : 1);
    const extras = (node.arguments ?? []).map((argument) => WEIGHTS[`${path}(${argument.name.value})`] ?? 0);
    const selectionCost = node.selectionSet
      ? estimateSelectionSet(getNamedType(field.type) as GraphQLCompositeType, node.selectionSet)
      : 0;
    const itemCost = addCosts([ITEM_WEIGHTS[path] ?? 0, selectionCost]);
    return addCosts([
      weight,
      ...extras,
      multiplyCosts([estimateListLength(parent.name, field, node, input), itemCost]),
    ]);
  }

  function estimateSelectionSet(parent: GraphQLCompositeType, { selections }: SelectionSetNode): Cost {
    const commonCosts: Cost[] = [];
    const costByMember = new Map<GraphQLCompositeType, Cost>();
    for (const selection of selections) {
      if (selection.kind === Kind.FIELD) {
        commonCosts.push(estimateField(parent, selection));
        continue;
      }
      const { typeCondition, selectionSet } =
        selection.kind === Kind.INLINE_FRAGMENT
          ? selection
          : assertDefined(fragments.get(selection.name.value), `fragment name=${selection.name.value}`);
      const type = typeCondition ? (schema.getType(typeCondition.name.value) as GraphQLCompositeType) : parent;
      const cost = estimateSelectionSet(type, selectionSet);
      if (type !== parent && isObjectType(type)) costByMember.set(type, addCosts([costByMember.get(type) ?? 0, cost]));
      else commonCosts.push(cost);
    }
    // A value is only one of a union's members.
    return addCosts([...commonCosts, getMaximumCost([...costByMember.values()])]);
  }

  return root ? estimateSelectionSet(root, operation.selectionSet) : 0;
}
