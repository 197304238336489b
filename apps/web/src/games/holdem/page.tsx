import './holdem.css';
import type { VNode } from 'preact';
import { createTableDocuments } from '../../tables/api.js';
import { createTablePage } from '../../tables/page.js';
import { formatChips } from '../../ui/format.js';
import { FIELDS, RULES, type Rules } from './api.js';
import { Board, SitOut } from './board.js';
import { BuyIn } from './buy-in.js';
import { HandHistoryList } from './hand-history-list.js';
import { listAnimationSteps } from './seat-layout.js';

function RulesPanel({ rules }: { rules: Rules }): VNode {
  return (
    <div class="stack rules">
      <p>
        Make the best five cards out of your own two and the five on the board, or bet so that everyone else folds. The
        house takes nothing.
      </p>
      <ul>
        <li>
          The blinds are {formatChips(rules.smallBlind)} and {formatChips(rules.bigBlind)}, and the buy-in is{' '}
          {formatChips(rules.minBuyIn)} to {formatChips(rules.maxBuyIn)}. Your stack goes back to your wallet when you
          leave.
        </li>
        <li>A raise is at least as large as the last one, and at most all that you have.</li>
        <li>A player who is all in plays for what they matched. The rest goes into a side pot.</li>
        <li>After {rules.turnTimeoutMs / 1_000} s the table checks or folds for you, and sits you out.</li>
        <li>Sitting out starts with the next deal. Leaving folds your hand at once, unless you are all in.</li>
        <li>
          From the top: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair,
          high card.
        </li>
      </ul>
      <p>{rules.seedNotice}</p>
    </div>
  );
}

export default createTablePage({
  id: 'holdem',
  documents: createTableDocuments('Holdem', FIELDS, { open: 'OpenHoldemTableInput', join: 'JoinHoldemTableInput' }),
  rules: RULES,
  tables: 'shared',
  listAnimationSteps,
  RulesPanel,
  Board,
  BuyIn,
  SeatActions: SitOut,
  HandHistoryList,
});
