import './art.css';
import { Die } from '../../ui/die.js';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { outcomeSelector } from './outcome.js';

export const craps: GameDescriptor = {
  id: 'craps',
  name: 'Craps',
  tagline: 'The full layout, with 3-4-5× odds.',
  Art: () => (
    <>
      <Die face={5} />
      <Die face={2} />
    </>
  ),
  sharedTablesField: 'crapsTables',
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && (outcome.rollCount === 1 ? 'One roll' : `${outcome.rollCount} rolls`);
  },
};
