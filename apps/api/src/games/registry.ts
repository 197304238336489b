import { registerOutcomeType } from '../bets/outcome.model.js';
import { registerFieldCosts } from '../limits/weights.js';
import { blackjackApi } from './blackjack/blackjack.module.js';
import { coinApi } from './coin/coin.module.js';
import { crapsApi } from './craps/craps.module.js';
import { holdemApi } from './holdem/holdem.module.js';
import { rouletteApi } from './roulette/roulette.module.js';
import { slotsApi } from './slots/slots.module.js';
import { videoPokerApi } from './video-poker/video-poker.module.js';

const GAME_APIS = [blackjackApi, coinApi, crapsApi, holdemApi, rouletteApi, slotsApi, videoPokerApi];

// Registered rather than imported, because the games import the modules that need these values.
for (const { id, outcomeType, costs = {} } of GAME_APIS) {
  registerOutcomeType(id, outcomeType);
  registerFieldCosts(costs);
}

export const GAME_MODULES = GAME_APIS.map(({ module }) => module);
