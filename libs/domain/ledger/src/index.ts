export * from './compaction.js';
export * from './entries.js';
export * from './play-day.js';
export * from './idempotency-store.js';
export {
  appendPlayerEvent,
  type Balance,
  updateWalletAttributes,
  checkFunds,
  type LockedWallet,
  type LockedWallets,
  tryLockWallets,
  lockWalletOrRefuse,
  lockWallet,
  lockWallets,
  markBailoutGranted,
  createWallet,
  type PlayerEventPayload,
  readWallet,
  readWallets,
  setJoinQuotaReset,
} from './wallet.js';
export * from './wallet.entity.js';
export * from './ledger-entry.entity.js';
export * from './idempotency-key.entity.js';
