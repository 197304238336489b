import './art.css';
import { formatEnumName } from '../../ui/format.js';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { SlotSymbol } from './symbol.js';
import { outcomeSelector } from './outcome.js';

export const slots: GameDescriptor = {
  id: 'slots',
  name: 'Slots',
  tagline: 'Four reels, with the exact odds on show.',
  Art: () => (
    <>
      {['cherry', 'seven', 'diamond'].map((name) => (
        <SlotSymbol name={name} />
      ))}
    </>
  ),
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && formatEnumName(outcome.reels.join(', '));
  },
};
