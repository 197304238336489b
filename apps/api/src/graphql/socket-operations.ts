import { hash } from 'node:crypto';
import {
  createSourceEventStream,
  type DocumentNode,
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLError,
  type GraphQLSchema,
  parse,
  specifiedRules,
  validate,
} from 'graphql';
import type { SubscribePayload } from 'graphql-ws';
import { LRUCache } from 'lru-cache';
import type { CallContext } from '../access/caller.js';
import { chargeDocument } from '../limits/charge.js';
import { checkDocumentShape } from '../limits/document-shape.js';
import { toParserLimitError } from '../limits/limit-error.js';
import { toPublicError } from './errors.js';
import { mapEvents, PublicEvent } from './event-streams.js';
import { CACHED_CHARACTERS, CACHED_DOCUMENTS, PARSE_OPTIONS, VALIDATE_OPTIONS } from './limits.js';

type Results = AsyncIterableIterator<ExecutionResult>;
type Rendered = Promise<ExecutionResult> | ExecutionResult;

/** Cached results per event. Further distinct operations are executed without caching. */
const MAX_SHARED_RESULTS = 16;

/** String variables select the stream and cursor. Only `@skip` and `@include` affect a public event's result. */
function listDirectiveVariables({ variableValues }: ExecutionArgs): unknown[] {
  return Object.entries(variableValues ?? {}).filter(([, value]) => typeof value === 'boolean' || value === null);
}

/** Parses, validates and executes operations received over WebSocket. */
export class SocketOperations {
  private readonly documents = new LRUCache<string, DocumentNode>({
    max: CACHED_DOCUMENTS,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_document, text) => text.length,
  });
  private readonly digests = new WeakMap<DocumentNode, string>();
  private readonly publicResults = new WeakMap<object, Map<string, Rendered>>();

  constructor(private readonly schema: GraphQLSchema) {}

  prepare(payload: SubscribePayload, contextValue: CallContext): ExecutionArgs | readonly GraphQLError[] {
    const { schema } = this;
    const { query, operationName, variables } = payload;
    try {
      contextValue.rateLimiter?.consumeTokens();
      const document = this.documents.get(query) ?? this.parseDocument(query);
      if (!('kind' in document)) return document;
      chargeDocument(schema, document, variables, contextValue);
      return { schema, document, contextValue, operationName, variableValues: variables };
    } catch (error) {
      return [toParserLimitError(error) ?? toPublicError(error)];
    }
  }

  async subscribe(args: ExecutionArgs): Promise<Results | ExecutionResult> {
    let release: (() => void) | undefined;
    try {
      release = (args.contextValue as CallContext).rateLimiter?.acquireSlot('subscriptions');
      const source = await createSourceEventStream(args);
      if (Symbol.asyncIterator in source)
        return mapEvents(source[Symbol.asyncIterator](), this.createRenderer(args), release);
      release?.();
      return source;
    } catch (error) {
      release?.();
      return { errors: [toPublicError(error)] };
    }
  }

  private parseDocument(query: string): DocumentNode | readonly GraphQLError[] {
    const located = parse(query, PARSE_OPTIONS);
    checkDocumentShape(located);
    const errors = validate(this.schema, located, specifiedRules, VALIDATE_OPTIONS);
    if (errors.length > 0) return errors;
    // A subscription retains its document after cache eviction, and locations retain every token.
    const document = parse(query, { noLocation: true });
    this.documents.set(query, document);
    this.digests.set(document, hash('sha256', query));
    return document;
  }

  /** A public event is executed once for all subscribers with the same operation. */
  private createRenderer(args: ExecutionArgs): (item: unknown) => Rendered {
    const operationHash = hash(
      'sha256',
      JSON.stringify([this.digests.get(args.document), args.operationName, listDirectiveVariables(args)]),
    );
    return (item) => {
      if (!(item instanceof PublicEvent)) return execute({ ...args, rootValue: item });
      const results = this.publicResults.get(item.key) ?? new Map<string, Rendered>();
      const result = results.get(operationHash) ?? execute({ ...args, rootValue: item.event });
      if (results.size < MAX_SHARED_RESULTS) this.publicResults.set(item.key, results.set(operationHash, result));
      return result;
    };
  }
}
