export * from './audit.js';
export * from './exports.js';
