export * from './chip-policy.js';
export * from './load.js';
export * from './logger.js';
export * from './service.js';
