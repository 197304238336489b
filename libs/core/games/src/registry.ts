import { blackjack, playBlackjackScenario } from './blackjack/index.js';
import { coin } from './coin/index.js';
import { craps, playCrapsScenario } from './craps/index.js';
import { holdem, playHoldemScenario } from './holdem/index.js';
import { roulette, playRouletteScenario } from './roulette/index.js';
import { slots, playSlotsScenario } from './slots/index.js';
import { videoPoker, playVideoPokerScenario } from './video-poker/index.js';
import type { DrawGame } from './shared/draw-game.js';
import type { ScenarioPlayer } from './shared/scenario.js';
import type { TableGame } from './shared/table-game.js';

export * from './blackjack/index.js';
export * from './coin/index.js';
export * from './craps/index.js';
export * from './holdem/index.js';
export * from './roulette/index.js';
export * from './slots/index.js';
export * from './video-poker/index.js';

export type Game = DrawGame | TableGame;

/** The list of games. The property suite and `croupier simulate` are derived from it. */
export const GAME_REGISTRY: readonly { readonly game: Game; readonly playScenario?: ScenarioPlayer }[] = [
  { game: slots, playScenario: playSlotsScenario },
  { game: roulette, playScenario: playRouletteScenario },
  { game: coin },
  { game: blackjack, playScenario: playBlackjackScenario },
  { game: craps, playScenario: playCrapsScenario },
  { game: videoPoker, playScenario: playVideoPokerScenario },
  { game: holdem, playScenario: playHoldemScenario },
];

export const GAMES: readonly Game[] = GAME_REGISTRY.map(({ game }) => game);

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}
