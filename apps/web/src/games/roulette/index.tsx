import './art.css';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { LiveStatus } from './live-status.js';
import { Rotor } from './rotor.js';
import { outcomeSelector } from './outcome.js';

export const roulette: GameDescriptor = {
  id: 'roulette',
  name: 'Roulette',
  tagline: 'One zero, and every bet on the layout.',
  Art: Rotor,
  LiveStatus,
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && `${outcome.pocket} ${outcome.colour.toLowerCase()}`;
  },
};
