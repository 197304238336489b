import { GAMES } from '#core/games';
import type { RoomDraft } from './room.service.js';

const ALL_GAMES = Object.fromEntries(GAMES.map(({ id }) => [id, {}]));

/** Created when missing, and never changed after that. */
export const DEFAULT_ROOMS: readonly RoomDraft[] = [
  { id: 'main', name: 'Main floor', rules: { games: ALL_GAMES } },
  { id: 'express', name: 'Express', rules: { games: { slots: { pace: null }, roulette: { pace: null }, coin: {} } } },
];
