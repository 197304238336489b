import './video-poker.css';
import type { VNode } from 'preact';
import { createTableDocuments } from '../../tables/api.js';
import { createTablePage } from '../../tables/page.js';
import { Table } from '../../ui/components.js';
import { formatPercent, formatEnumName } from '../../ui/format.js';
import { FIELDS, RULES, type Rules } from './api.js';
import { listAnimationSteps, Board } from './board.js';

function RulesPanel({ rules: { paytable, bestPlayReturnPercent } }: { rules: Rules }): VNode {
  return (
    <div class="stack">
      <p>
        You get five cards from a fresh deck. Hold any of them, by a click or with the keys 1 to 5, and draw: the rest
        are replaced once. If you leave or your time runs out, all five are held.
      </p>
      <p>
        {bestPlayReturnPercent === null
          ? 'This room pays less than the full pay table.'
          : `With the best holds, the return to player is ${formatPercent(bestPlayReturnPercent)}.`}
      </p>
      <Table
        columns={['Hand', '#Returns, with the stake']}
        rows={paytable.map(({ hand, multiple }) => [formatEnumName(hand), `${multiple}×`])}
      />
    </div>
  );
}

export default createTablePage({
  id: 'video_poker',
  documents: createTableDocuments('VideoPoker', FIELDS, { open: 'OpenVideoPokerTableInput' }),
  rules: RULES,
  tables: 'private',
  listAnimationSteps,
  RulesPanel,
  Board,
});
