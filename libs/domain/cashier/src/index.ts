export * from './cashier.service.js';
export * from './cashier.module.js';
export * from './restored-transfers.js';
export { describeTerms, findTermsReport, type TermsReport } from './terms-confirmation.js';
export { loadCashierTerms, type CashierTerms } from './terms.js';
export {
  type TransferEventPayload,
  type TransferView,
  type TransferReport,
  toTransferReport,
  listPlayerTransfers,
  listTransfersByStatus,
  findTransfer,
} from './transfer.js';
export * from './transfer.activities.js';
export { unbelievaBoatSettings } from './unbelievaboat.js';
export * from './transfer.entity.js';
export * from './cashier-terms.entity.js';
