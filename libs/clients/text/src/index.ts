export type { Api } from './api.js';
export { Conversation } from './conversation.js';
export { formatError } from './errors.js';
export { DIE_FACES, formatSeconds } from './format.js';
export { ROOM_FEEDS } from './games/index.js';
export { type Message, createMessage, type TableRevision } from './message.js';
export { MAX_LINE_LENGTH } from './parser.js';
