export { ApiError, type ErrorResponse, isRetryableError } from './api-error.js';
export * from './casino-client.js';
export * from './client-seed.js';
export type * from './scalars.js';
