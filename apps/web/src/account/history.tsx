import type { VNode } from 'preact';
import { request } from '../api/client.js';
import { BET } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import { wallet } from '../api/session.js';
import { findGame, getGameName } from '../games/registry.js';
import { describeRound } from '../play/result.js';
import { Heading, NetAmount } from '../ui/components.js';
import { formatChips, formatDateTime, formatEnumName } from '../ui/format.js';
import { PagedTable } from '../ui/paged-table.js';

const BETS = graphql(
  `
    query History($after: String) {
      bets(after: $after) {
        next
        items {
          ...BetFields
        }
      }
    }
  `,
  [BET],
);

export default function History(): VNode {
  return (
    <>
      <Heading title="History" lead="Every bet has a receipt that you can check yourself." />
      <section class="panel">
        <PagedTable
          read={async (after) => (await request(BETS, { after })).bets}
          version={wallet.value}
          columns={['Bet', 'Outcome?', 'When?', '#Stake', '#Net', '#Proof']}
          row={({ id, round, selection, placedAt, stake, status, returned }) => [
            <>
              {getGameName(round.game)}
              <small>{formatEnumName(selection)}</small>
            </>,
            describeRound(round, findGame(round.game)),
            formatDateTime(placedAt),
            formatChips(stake),
            returned === null || status === 'REFUNDED' ? (
              formatEnumName(status)
            ) : (
              <NetAmount amount={returned - stake} />
            ),
            <a href={`/bets/${encodeURIComponent(id)}`}>Receipt</a>,
          ]}
          empty="You have not placed a bet yet."
        />
      </section>
    </>
  );
}
