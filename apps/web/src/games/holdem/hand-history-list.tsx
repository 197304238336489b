import type { VNode } from 'preact';
import { request } from '../../api/client.js';
import { graphql } from '../../api/graphql.js';
import { createVerifierLink } from '../../account/verifier-link.js';
import { NetAmount } from '../../ui/components.js';
import { Cards } from '../../ui/card.js';
import { formatDateTime } from '../../ui/format.js';
import { PagedTable } from '../../ui/paged-table.js';
import { PLAY } from './api.js';
import { HandHistory } from './hand-history.js';

const HANDS = graphql(
  `
    query HoldemHands($after: String) {
      holdemHands(first: 10, after: $after) {
        next
        items {
          seat
          receipt
          round {
            id
            status
            openedAt
          }
          players {
            seat
            player {
              name
            }
          }
          play {
            ...HoldemPlayFields
          }
        }
      }
    }
  `,
  [PLAY],
);

/** The player's past hands. A change of `version` refetches them. */
export function HandHistoryList({ version }: { version?: unknown }): VNode {
  return (
    <section class="panel histories">
      <h2>Your hands</h2>
      <PagedTable
        read={async (after) => (await request(HANDS, { after })).holdemHands}
        version={version}
        columns={['Hand', '#Net', '#Proof']}
        row={({ seat, receipt, round, players, play }) => {
          const own = play.players.find((player) => player.seat === seat);
          const getPlayerName = (number: number): string =>
            players.find((dealt) => dealt.seat === number)?.player.name ?? '';
          const link = createVerifierLink(receipt);
          return [
            <details key={round.id}>
              <summary>
                <Cards cards={own?.hole ?? []} /> {formatDateTime(round.openedAt)}
              </summary>
              <HandHistory play={play} getPlayerName={getPlayerName} />
            </details>,
            round.status === 'VOIDED' ? 'Voided' : <NetAmount amount={own ? own.won - own.putIn : 0} />,
            link ? <a href={link}>Verify</a> : <span class="muted">Sealed</span>,
          ];
        }}
        empty="You have not been dealt a hand yet."
      />
    </section>
  );
}
