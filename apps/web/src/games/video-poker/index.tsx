import './art.css';
import { Cards } from '../../ui/card.js';
import { formatEnumName } from '../../ui/format.js';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { outcomeSelector } from './outcome.js';

export const videoPoker: GameDescriptor = {
  id: 'video_poker',
  name: 'Video poker',
  tagline: 'Jacks or Better. Hold, and draw.',
  Art: () => <Cards cards={['Th', 'Jh', 'Qh', 'Kh', 'Ah']} />,
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && formatEnumName(outcome.hand ?? 'No deal');
  },
};
