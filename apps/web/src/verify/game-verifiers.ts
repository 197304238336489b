import type { Game } from '#core/games';
import type { GameVerifier } from './verifier-types.js';

// A glob, because the registry would pull the site into this page and the game engines into the lobby.
const VERIFIERS = Object.values(
  import.meta.glob<GameVerifier>('../games/*/verifier.ts', { eager: true, import: 'verifier' }),
);

export const getGameVerifier = ({ id }: Pick<Game, 'id'>): GameVerifier =>
  VERIFIERS.find((verifier) => verifier.id === id) ?? { id };
