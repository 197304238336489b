import { createParamDecorator } from '@nestjs/common';
import { type GraphQLResolveInfo, OperationTypeNode } from 'graphql';
import { getCallContext } from '../access/caller.js';
import { chargeCost, type ChargedContext } from './charge.js';
import { evaluateCost, estimateCost } from './cost.js';
import { LimitError } from './limit-error.js';
import { ITEM_WEIGHTS, LENGTHS, DEFAULT_LIST_LENGTH } from './weights.js';

/** Charges one execution for the cost that depends on stored data, which the estimate from its document cannot know. */
export class CostMeter {
  private readonly lengths = { ...LENGTHS };
  private readonly lists = new Map<string, Promise<readonly unknown[]>>();
  private lastLoad: Promise<unknown> = Promise.resolve();
  private documentCost: number;
  private extraCost = 0;
  private paidCost: number;
  private limitError: LimitError | undefined;

  constructor(
    private readonly context: ChargedContext,
    private readonly info: GraphQLResolveInfo,
  ) {
    this.documentCost = this.paidCost = context.estimatedCost ?? 0;
  }

  /** Runs the execution's loads one at a time, so that they hold one connection, and none after a limit error. */
  runSerially<T>(load: () => Promise<T>): Promise<T> {
    const result = this.lastLoad.then(() => {
      if (this.limitError) throw this.limitError;
      return load();
    });
    this.lastLoad = result.catch(() => undefined);
    return result;
  }

  /**
   * Loads the list at `path` (`Type.field`) once for all aliases with the same `argumentKey`, and reprices the
   * operation with its length before any item is rendered.
   */
  loadList<Item>(path: string, load: () => Promise<Item[]>, argumentKey = ''): Promise<Item[]> {
    return this.lists.getOrInsertComputed(`${path} ${argumentKey}`, () =>
      this.runSerially(async () => {
        const items = await load();
        this.chargeListLength(path, items.length);
        return items;
      }),
    ) as Promise<Item[]>;
  }

  addCost(cost: number): void {
    this.extraCost += cost;
    this.chargeUpTo(this.documentCost + this.extraCost);
  }

  private chargeListLength(path: string, length: number): void {
    const addedLength = length - (this.lengths[path] ?? DEFAULT_LIST_LENGTH);
    if (addedLength <= 0) return;
    // The rows have been read, so they are charged even if the operation is then refused.
    this.chargeUpTo(this.paidCost + addedLength * (ITEM_WEIGHTS[path] ?? 0));
    this.lengths[path] = length;
    const { schema, operation, fragments, variableValues } = this.info;
    const cost = estimateCost({
      schema,
      operation,
      fragments: new Map(Object.entries(fragments)),
      lengths: this.lengths,
    });
    this.documentCost = evaluateCost(cost, variableValues);
    this.chargeUpTo(this.documentCost + this.extraCost);
  }

  private chargeUpTo(cost: number): void {
    if (this.limitError) throw this.limitError;
    try {
      chargeCost(cost, this.paidCost, this.context.rateLimiter);
      this.paidCost = Math.max(cost, this.paidCost);
    } catch (error) {
      if (error instanceof LimitError) {
        if (this.info.operation.operation === OperationTypeNode.MUTATION) error.message += ' The mutation took effect.';
        this.limitError = error;
      }
      throw error;
    }
  }
}

const meters = new WeakMap<object, CostMeter>();

/** The `CostMeter` of the current execution. */
export const CurrentCostMeter = createParamDecorator((_data: unknown, execution) => {
  const context = getCallContext(execution);
  const info = execution.getArgByIndex<GraphQLResolveInfo>(3);
  // A subscription's events share a context, but graphql-js creates `variableValues` anew for each of them.
  const key = info.operation.operation === OperationTypeNode.SUBSCRIPTION ? info.variableValues : context;
  return meters.getOrInsertComputed(key, () => new CostMeter(context, info));
});
