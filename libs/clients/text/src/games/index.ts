import { assertDefined } from '#core/common';
import type { TextGame } from '../game.js';
import { blackjack } from './blackjack/index.js';
import { coin } from './coin/index.js';
import { craps } from './craps/index.js';
import { holdem } from './holdem/index.js';
import { roulette } from './roulette/index.js';
import { slots } from './slots/index.js';
import { videoPoker } from './video-poker/index.js';

/** In the order in which they are listed to players. */
export const GAMES: readonly TextGame[] = [slots, roulette, coin, blackjack, craps, videoPoker, holdem];

export const ROOM_FEEDS = GAMES.flatMap(({ roomFeed }) => roomFeed ?? []);

export const findGame = (gameId: string | undefined): TextGame | undefined => GAMES.find(({ id }) => id === gameId);

export const getGame = (gameId: string | undefined): TextGame =>
  assertDefined(findGame(gameId), `game with id=${String(gameId)}`);
