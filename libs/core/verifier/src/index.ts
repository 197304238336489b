export type { Check } from './check.js';
export * from './receipt.js';
export * from './receipt-text.js';
export * from './replay.js';
export * from './trusted-inputs.js';
export * from './verify.js';
