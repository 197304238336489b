import './craps.css';
import type { VNode } from 'preact';
import { createTableDocuments } from '../../tables/api.js';
import { createTablePage } from '../../tables/page.js';
import { Table } from '../../ui/components.js';
import { formatPercent } from '../../ui/format.js';
import { FIELDS, RULES, type Rules } from './api.js';
import { Board } from './board.js';
import { formatBetName, formatPayout } from './format.js';
import { listAnimationSteps } from './dice-roll.js';

function RulesPanel({ rules }: { rules: Rules }): VNode {
  return (
    <div class="stack rules">
      <p>
        On the come-out roll, Pass wins on 7 or 11 and loses on 2, 3 or 12. Any other number becomes the point, and Pass
        then wins if the point comes before a 7. Don't pass is the opposite, except that a first 12 is a push.
      </p>
      <ul>
        <li>The other bets open once there is a point. Come and Don't come start a point of their own.</li>
        <li>Odds have no house edge. They can be 3, 4 or 5 times a Pass or Come bet, and 6 times a Don't bet.</li>
        <li>Place, Buy and Big win if their number comes before a 7, and Lay if the 7 comes first.</li>
        <li>A hard way wins if its number comes as a pair, before a 7 or the same number any other way.</li>
        <li>Place bets, Buy bets and Come odds are off during a come-out.</li>
        <li>Any bet can be taken down, except Pass and Come once they have a number.</li>
        <li>A chip that is larger than a bet allows stakes the most that it does. Wins are rounded down.</li>
      </ul>
      <Table
        columns={['Bet', 'Pays', '#House edge']}
        rows={rules.bets.map((bet) => [
          `${formatBetName(bet.selection)}${bet.kind.endsWith('PASS') && bet.number ? ` on ${bet.number}` : ''}`,
          formatPayout(bet),
          formatPercent(bet.houseEdge.percent),
        ])}
      />
    </div>
  );
}

export default createTablePage({
  id: 'craps',
  documents: createTableDocuments('Craps', FIELDS),
  rules: RULES,
  tables: 'both',
  listAnimationSteps,
  RulesPanel,
  Board,
});
