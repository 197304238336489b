export * from './round-admin.module.js';
export * from './round-admin.service.js';
export * from './round-report.service.js';
