export const MAX_BODY_BYTES = 64 * 1024;
export const REQUEST_TIMEOUT_MS = 30_000;
export const MAX_PAGE_SIZE = 100;

export const MAX_DOCUMENT_TOKENS = 2_000;
/** Fields and fragments, counted after fragment expansion. */
export const MAX_SELECTIONS = 1_000;
/** Validation compares every pair of fields that share a name. */
export const MAX_REPEATS = 100;
export const MAX_ALIASES = 50;
/** The standard introspection query is 15 deep. */
export const MAX_DEPTH = 20;

export const MAX_COST = 100_000;
/** An operation counts as `ceil(cost / COST_PER_REQUEST)` requests. */
export const COST_PER_REQUEST = 1_000;

export const PARSE_OPTIONS = { maxLexicalTokens: MAX_DOCUMENT_TOKENS };
/** Mercurius caches the errors of invalid documents. */
export const VALIDATE_OPTIONS = { maxErrors: 10 };

/** Per cache of parsed documents. Memory use is proportional to the query length. */
export const CACHED_DOCUMENTS = 300;
export const CACHED_CHARACTERS = 192 * 1024;
