export * from './alert.service.js';
export * from './stuck.js';
export * from './alert.entity.js';
