// A separate entry point, so that the CLI starts without loading zod or pino.
export * from './environment-file.js';
export * from './known-settings.js';
export * from './setting-names.js';
export * from './settings-error.js';
