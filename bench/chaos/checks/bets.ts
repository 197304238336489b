import { indexByKey } from '#core/common';
import { BET_FIELDS, getRoundId, type ObservedBet } from '../clients/expected-ledger.js';
import type { Player } from '../clients/player.js';

export interface StoredBet extends ObservedBet {
  readonly requestId: string | null;
  readonly selection: string;
}

const listIds = (bets: readonly ObservedBet[]): string[] => bets.map(({ id }) => id).sort();
const sortAscending = (numbers: readonly number[]): number[] => numbers.toSorted((a, b) => a - b);

/** By now no attempt is still on its way, so a request that is not found was never accepted. */
export async function resolveUnknownOutcomes(player: Player): Promise<void> {
  for (const sentRequest of player.expectedLedger.requests) {
    if (
      sentRequest.outcome !== 'IN_DOUBT' ||
      !(sentRequest.stakes?.length || sentRequest.isCancel || sentRequest.transfer)
    )
      continue;
    sentRequest.outcome = 'REFUSED';
    await player.lookUpRequest(sentRequest);
  }
}

/** Each accepted request placed the bets that it asked for, once, and no other request placed any. */
function checkAgainstRequests(player: Player, bets: readonly StoredBet[]): void {
  const { report } = player.context;
  const byRequest = Map.groupBy(bets, ({ requestId }) => requestId);
  for (const sentRequest of player.expectedLedger.requests) {
    const placed = byRequest.get(sentRequest.requestId) ?? [];
    byRequest.delete(sentRequest.requestId);
    const requestedStakes = sentRequest.outcome === 'ACCEPTED' ? (sentRequest.stakes ?? []) : [];
    const description = `${sentRequest.outcome.toLowerCase()} ${player.describeRequest(sentRequest)}`;
    report.expectEqual(
      `the stakes of ${description}`,
      sortAscending(placed.map(({ stake }) => stake)),
      sortAscending(requestedStakes),
    );
    const named = requestedStakes.length > 0 ? listIds(placed) : sentRequest.responses[0];
    for (const ids of sentRequest.responses) report.expectEqual(`an answer to ${description}`, ids.toSorted(), named);
  }
  // What goes into a pot is recorded when the hand ends, under no request.
  const unrequested = [...byRequest.values()].flat().filter(({ selection }) => selection !== 'pot');
  report.expectEqual(`bets that player ${player.account.id} never asked for`, listIds(unrequested), []);
}

/** No bet that the player observed was lost or changed, and exactly one event reported each bet's end. */
function checkAgainstEvents({ expectedLedger, context: { report } }: Player, bets: readonly StoredBet[]): void {
  const stored = indexByKey(bets, ({ id }) => id);
  for (const observed of expectedLedger.observed) {
    const bet = stored.get(observed.id);
    const fields = observed.status === 'OPEN' ? (['stake'] as const) : (['stake', 'status', 'returned'] as const);
    if (fields.every((field) => bet?.[field] === observed[field])) continue;
    report.addDiscrepancy(
      `a bet that was shown as ${JSON.stringify(observed)} is now ${bet ? JSON.stringify(bet) : 'gone'}`,
    );
  }
  const endings = Map.groupBy(expectedLedger.endedBetIds, (id) => id);
  const misreported = bets.filter(({ id }) => endings.get(id)?.length !== 1);
  if (misreported.length === 0) return;
  report.addDiscrepancy(
    `the ends of ${misreported.length} bets were not reported exactly once, as of ${listIds(misreported)[0] ?? ''}`,
  );
}

/** Returns the player's bets, by round. */
export async function checkBets(player: Player): Promise<Map<string, StoredBet[]>> {
  const { report } = player.context;
  const bets = await player.apiClient.readAll<StoredBet>('bets', `${BET_FIELDS} requestId selection`);
  report.counts.bets += bets.length;
  const open = bets.filter(({ status }) => status === 'OPEN');
  report.expectEqual(`open bets of player ${player.account.id}`, listIds(open), []);
  checkAgainstRequests(player, bets);
  checkAgainstEvents(player, bets);
  return Map.groupBy(bets, ({ id }) => getRoundId(id));
}
