export * from './commitment.js';
export * from './draw-stream.js';
export * from './explanation.js';
