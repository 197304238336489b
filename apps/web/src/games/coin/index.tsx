import './art.css';
import { formatEnumName } from '../../ui/format.js';
import { lazy } from '../../ui/lazy.js';
import type { GameDescriptor } from '../descriptor.js';
import { CoinFace } from './face.js';
import { outcomeSelector } from './outcome.js';

export const coin: GameDescriptor = {
  id: 'coin',
  name: 'Coin flip',
  tagline: 'Call it, and double up. No house edge.',
  Art: () => (
    <>
      <CoinFace side="HEADS" />
      <CoinFace side="TAILS" />
    </>
  ),
  Page: lazy(() => import('./page.js')),
  describeOutcome(round) {
    const outcome = outcomeSelector.select(round);
    return outcome && formatEnumName(outcome.side);
  },
};
