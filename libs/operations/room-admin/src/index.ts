export * from './room-admin.module.js';
export * from './room-admin.service.js';
