import './blackjack.css';
import type { VNode } from 'preact';
import { createTableDocuments } from '../../tables/api.js';
import { createTablePage } from '../../tables/page.js';
import { Table } from '../../ui/components.js';
import { formatChips, formatPercent } from '../../ui/format.js';
import { FIELDS, RULES, type Rules } from './api.js';
import { listAnimationSteps } from './animation-steps.js';
import { Board } from './board.js';

function RulesPanel({ rules }: { rules: Rules }): VNode {
  return (
    <div class="stack rules">
      <p>
        Get closer to 21 than the dealer, without going over. An ace counts 1 or 11, and a picture 10. Bets run from{' '}
        {formatChips(rules.minStake)} to {formatChips(rules.maxStake)}. With the best play the house keeps{' '}
        {formatPercent(rules.houseEdgePercent)} of them.
      </p>
      <ul>
        <li>Every round has a fresh shoe of {rules.decks} decks.</li>
        <li>The dealer peeks for blackjack, and stands on any {rules.dealerStandsOn}.</li>
        <li>Double on any two cards: stake as much again, and take one more card.</li>
        <li>Split two cards of equal value, up to {rules.maxHands} hands. Split aces get one card each.</li>
        <li>Surrender your first two cards, and keep half the stake.</li>
        <li>Under an ace, insure for half your stake against the dealer's blackjack.</li>
        <li>If your time runs out or you leave, your hand stands.</li>
      </ul>
      <Table
        columns={['Result', '#Pays']}
        rows={[
          ['Blackjack', '3 to 2, rounded down'],
          ['Win', '1 to 1'],
          ['Push', 'Stake back'],
          ['Insurance', '2 to 1'],
        ]}
      />
    </div>
  );
}

export default createTablePage({
  id: 'blackjack',
  documents: createTableDocuments('Blackjack', FIELDS),
  rules: RULES,
  tables: 'both',
  listAnimationSteps,
  RulesPanel,
  Board,
});
