import './art.css';
import { Cards } from '../../ui/card.js';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { outcomeSelector } from './outcome.js';

export const blackjack: GameDescriptor = {
  id: 'blackjack',
  name: 'Blackjack',
  tagline: 'Pays 3 to 2. Play alone, or with company.',
  Art: () => <Cards cards={['As', 'Jh']} />,
  sharedTablesField: 'blackjackTables',
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && (outcome.dealer.total > 21 ? 'Dealer bust' : `Dealer had ${outcome.dealer.total}`);
  },
};
