export { InvalidCursorError, encodeCursor, parseCursor } from './cursor.js';
export * from './event-hub.js';
export * from './event-log.js';
export * from './turn-queue.js';
