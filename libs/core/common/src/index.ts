export * from './assert.js';
export * from './chips.js';
export * from './collections.js';
export * from './list-schema.js';
export * from './numbers.js';
export * from './plain-data.js';
export * from './refusal.js';
export * from './text.js';
