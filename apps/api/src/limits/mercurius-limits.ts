import type { MercuriusDriverConfig } from '@nestjs/mercurius';
import type { DocumentNode, GraphQLError } from 'graphql';
import mercurius, { type MercuriusContext } from 'mercurius';
import type { CallContext } from '../access/caller.js';
import { CACHED_CHARACTERS, CACHED_DOCUMENTS, MAX_BODY_BYTES } from '../graphql/limits.js';
import { PARSE_OPTIONS, VALIDATE_OPTIONS } from '../graphql/limits.js';
import { chargeDocument } from './charge.js';
import type { Variables } from './cost.js';
import { checkDocumentShape } from './document-shape.js';
import { LimitError, toParserLimitError } from './limit-error.js';

/** Compiled code is cached with its document, and grows with the selections rather than with the text. */
const MAX_COMPILED_SELECTIONS = 150;

const interpreted = new WeakSet<DocumentNode>();

function findLimitError(error: GraphQLError | undefined, { reply }: Partial<MercuriusContext>): LimitError | undefined {
  if (error instanceof LimitError) return error;
  if (error?.originalError instanceof LimitError) return error.originalError;
  if (Array.isArray(reply?.request.body)) return new LimitError('BATCH_REFUSED', 'Send one operation in a request.');
  const cause = error?.originalError as { code?: string; errors?: unknown[] } | undefined;
  if (cause?.code !== 'FST_ERR_CTP_BODY_TOO_LARGE') return toParserLimitError(cause?.errors?.[0]);
  return new LimitError('BODY_TOO_LARGE', `The request is too large: a body may have ${MAX_BODY_BYTES} bytes.`);
}

/** Mercurius options that enforce the limits on HTTP operations. */
export const MERCURIUS_LIMITS = {
  cache: CACHED_DOCUMENTS,
  cacheMaxSize: CACHED_CHARACTERS,
  graphql: { parseOptions: PARSE_OPTIONS, validateOptions: VALIDATE_OPTIONS },
  hooks: {
    // Runs only for a document that is not cached.
    preValidation(_schema, document) {
      if (checkDocumentShape(document) > MAX_COMPILED_SELECTIONS) interpreted.add(document);
    },
    preExecution(schema, document, context, variables) {
      chargeDocument(schema, document, variables as Variables, context as MercuriusContext & CallContext);
      // Mercurius does not compile a document that a hook returns.
      return interpreted.has(document) ? { document } : undefined;
    },
  },
  errorFormatter(execution, context) {
    const limit = findLimitError(execution.errors[0], context);
    if (!limit) return mercurius.defaultErrorFormatter(execution, context);
    void (context as Partial<MercuriusContext>).reply?.headers(limit.httpHeaders);
    return { statusCode: limit.httpStatus, response: { data: null, errors: [limit.toJSON()] } };
  },
} satisfies MercuriusDriverConfig;
