export { readClusterState } from './cluster-identity.js';
export { isActiveInstance } from './active-instance.js';
export * from './restore-guard.js';
export * from './restore.service.js';
export * from './instance.entity.js';
export * from './restore.module.js';
