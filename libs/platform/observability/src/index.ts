export * from './instruments.js';
export * from './metrics-server.js';
export * from './metrics.config.js';
