import './art.css';
import { Cards } from '../../ui/card.js';
import { formatChips } from '../../ui/format.js';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { outcomeSelector } from './outcome.js';

export const holdem: GameDescriptor = {
  id: 'holdem',
  name: "Texas hold'em",
  tagline: 'No limit and no rake, against other players.',
  Art: () => <Cards cards={['Kc', 'Kd']} faceDown={1} />,
  sharedTablesField: 'holdemTables',
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && `Pot of ${formatChips(outcome.pot)}`;
  },
};
