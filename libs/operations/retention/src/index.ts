export * from './pruning.service.js';
export * from './retention-schedule.js';
export * from './unused-table-pruner.js';
export * from './pruned-bets.entity.js';
export * from './retention.module.js';
