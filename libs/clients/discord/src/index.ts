export * from './application.js';
export * from './channel-announcer.js';
export * from './command.js';
export * from './interaction-handler.js';
export * from './membership.js';
export type * from './ports.js';
export * from './signature.js';
