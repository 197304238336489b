import { type DocumentNode, type GraphQLSchema, Kind } from 'graphql';
import type { CallContext } from '../access/caller.js';
import { COST_PER_REQUEST, MAX_COST } from '../graphql/limits.js';
import { type Cost, evaluateCost, estimateCost, type Variables } from './cost.js';
import { indexFragments } from './document-shape.js';
import { LimitError } from './limit-error.js';
import type { RateLimiter } from './rate-limiter.js';

export interface ChargedContext extends CallContext {
  /** The cost that `chargeDocument` charged before execution. */
  estimatedCost?: number;
}

/** Each entry lasts as long as its document stays cached. */
const costs = new WeakMap<DocumentNode, readonly Cost[]>();

const countRequests = (cost: number): number => Math.max(1, Math.ceil(cost / COST_PER_REQUEST));

/** Refuses a `cost` above MAX_COST, and otherwise charges `payer` for the part above `paidCost`. */
export function chargeCost(cost: number, paidCost: number, payer: RateLimiter | undefined): void {
  if (cost > MAX_COST) {
    const message = `This costs ${cost}, and an operation may cost ${MAX_COST}. Ask for fewer fields or smaller pages.`;
    throw new LimitError('TOO_COSTLY', message);
  }
  const requestCount = countRequests(cost) - countRequests(paidCost);
  if (requestCount > 0) payer?.consumeTokens(requestCount);
}

/** Rejects a valid document above MAX_COST, and charges its cost beyond the request counted on admission. */
export function chargeDocument(
  schema: GraphQLSchema,
  document: DocumentNode,
  variables: Variables,
  context: ChargedContext,
): void {
  const operations = costs.getOrInsertComputed(document, ({ definitions }) => {
    const fragments = indexFragments(document);
    return definitions
      .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
      .map((operation) => estimateCost({ schema, operation, fragments }));
  });
  // Mercurius does not pass the operation name to hooks, so the most expensive operation is charged.
  let cost = 0;
  for (const operation of operations) cost = Math.max(cost, evaluateCost(operation, variables));
  chargeCost(cost, 0, context.rateLimiter);
  context.estimatedCost = cost;
}
