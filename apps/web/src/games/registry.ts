// First, so that each game's art.css overrides it.
import './art.css';
import { formatEnumName } from '../ui/format.js';
import { blackjack } from './blackjack/index.js';
import { coin } from './coin/index.js';
import { craps } from './craps/index.js';
import type { GameDescriptor } from './descriptor.js';
import { holdem } from './holdem/index.js';
import { roulette } from './roulette/index.js';
import { slots } from './slots/index.js';
import { videoPoker } from './video-poker/index.js';

/** In the lobby's order. The lobby loads each game's index, so an index imports nothing heavy. */
export const GAMES: readonly GameDescriptor[] = [roulette, blackjack, holdem, craps, slots, videoPoker, coin];

export const findGame = (id: string | undefined): GameDescriptor | undefined => GAMES.find((game) => game.id === id);

export const getGameName = (id: string): string => findGame(id)?.name ?? formatEnumName(id);
