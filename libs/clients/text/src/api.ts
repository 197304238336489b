import { type DocumentNode, print } from 'graphql';
import type { CasinoClient, SubscriptionListener } from '#clients/sdk';
import { Refusal, type RefusalCode } from '#core/common';
import { type Document, graphql } from './graphql.js';

/** The public GraphQL API for one caller, over any transport. */
export type Api = Pick<CasinoClient, 'request' | 'subscribe'>;

/** Every mutation must spread it, so that `runMutation` detects a refusal. */
export const REFUSAL = graphql(`
  fragment Refusal on Refusal {
    refusal: code
    message
  }
`);

export interface RefusalResult {
  readonly refusal: string;
  readonly message: string;
}

/** The type of a mutation's root field if it is not refused. */
export type MutationResult<Data> = Exclude<Data[keyof Data], RefusalResult>;

const sourceCache = new WeakMap<DocumentNode, string>();
const printDocument = (document: DocumentNode): string => sourceCache.getOrInsertComputed(document, print);

export function runQuery<Data, Variables>(
  api: Api,
  document: Document<Data, Variables>,
  variables?: NoInfer<Variables>,
): Promise<Data> {
  return api.request(printDocument(document), { ...variables });
}

/** Returns the value of the operation's only root field. */
export async function queryField<Data, Variables>(
  api: Api,
  document: Document<Data, Variables>,
  variables?: NoInfer<Variables>,
): Promise<Data[keyof Data]> {
  return Object.values((await runQuery(api, document, variables)) as object)[0] as Data[keyof Data];
}

/** Returns the value of the mutation's only root field, or throws its refusal. */
export async function runMutation<Data, Variables>(
  api: Api,
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<MutationResult<Data>> {
  const result = (await queryField(api, document, variables)) as { refusal?: RefusalCode; message: string };
  if (result.refusal) throw new Refusal(result.refusal, result.message);
  return result as MutationResult<Data>;
}

/** Returns the function that unsubscribes. */
export function subscribe<Event extends { readonly cursor: string }, Variables>(
  api: Api,
  document: Document<Record<string, Event>, Variables>,
  variables: NoInfer<Variables>,
  listener: SubscriptionListener<Event>,
): () => void {
  return api.subscribe(printDocument(document), variables as Record<string, unknown>, listener);
}

export const isRefusal = (error: unknown, ...codes: RefusalCode[]): error is Refusal =>
  error instanceof Refusal && codes.includes(error.code);
