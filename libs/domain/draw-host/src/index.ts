export * from './bet-request.js';
export * from './betting.js';
export * from './paced-table.js';
export * from './pacing.js';
export * from './round-steps.js';
export * from './shared-table-views.js';
export * from './shared-table.js';
export * from './shared-tables.js';
