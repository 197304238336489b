export { cashTransfer } from './cash-transfer.js';
export { retention } from './retention.js';
export { rouletteRound } from './roulette-round.js';
export { slotSpin } from './slot-spin.js';
export { table } from './table.js';
