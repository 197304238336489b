import { type Receipt, verifyReceipt } from '#core/verifier';
import type { Player } from '../clients/player.js';
import type { StoredBet } from './bets.js';

const summarizeBets = (bets: readonly Receipt['bets'][number][] | readonly StoredBet[]): string[] =>
  bets.map(({ id, stake, status, returned }) => [id, stake, status, returned].join(' ')).sort();

async function fetchReceipts({ apiClient }: Player, rounds: Map<string, StoredBet[]>): Promise<Receipt[]> {
  await apiClient.request({
    query: 'mutation { result: rotateSeed(input: { clientSeed: "closing" }) { __typename } }',
  });
  // A hand of hold'em has a receipt even if the player put no chip in.
  const held = await apiClient.readAll<{ receipt: Receipt }>('holdemHands', 'receipt');
  for (const [first] of rounds.values()) {
    if (first && first.selection !== 'pot') held.push(await apiClient.readById('bet', 'id', first.id, 'receipt'));
  }
  return held.map(({ receipt }) => receipt);
}

/** A crash refunds nothing: only the operator voids, and only the player cancels. */
function checkRefunds({ expectedLedger, context, account }: Player, receipts: readonly Receipt[]): void {
  const { report, voids } = context;
  const cancels = expectedLedger.requests
    .filter(({ isCancel }) => isCancel)
    .flatMap(({ responses }) => responses[0] ?? []);
  const refunds: string[] = [];
  for (const { roundId, status, game, bets } of receipts) {
    const isVoid = status === 'VOIDED';
    if (isVoid && !voids.has(roundId))
      report.addDiscrepancy(`round ${roundId} is void, and no operator asked for that`);
    if (!isVoid && voids.get(roundId)) report.addDiscrepancy(`round ${roundId} was voided, and is ${status}`);
    if (game !== 'roulette') continue;
    const refunded = bets.filter((bet) => bet.status === 'REFUNDED').map(({ id }) => id);
    refunds.push(...refunded.filter((id) => !isVoid || cancels.includes(id)));
  }
  report.expectEqual(`the cancelled bets of player ${account.id}`, refunds.sort(), cancels.sort());
}

/** A move with no stake cannot be looked up by its id, so one that is in doubt may or may not be there. */
function checkMoves({ expectedLedger, context, account }: Player, receipts: readonly Receipt[]): void {
  const made = receipts
    .flatMap(({ play }) => play?.actions ?? [])
    .filter((action) => action.kind === 'move' && action.isOwn);
  const moves = expectedLedger.requests.filter(({ isMove, outcome }) => isMove && outcome !== 'REFUSED');
  const accepted = moves.filter(({ outcome }) => outcome === 'ACCEPTED');
  if (made.length >= accepted.length && made.length <= moves.length) return;
  context.report.addDiscrepancy(
    `player ${account.id} had ${accepted.length} moves accepted, and their receipts show ${made.length}`,
  );
}

/** Recomputes each of the player's rounds from its seeds, and returns the receipts. */
export async function checkReceipts(player: Player, rounds: Map<string, StoredBet[]>): Promise<Receipt[]> {
  const { report } = player.context;
  const receipts = await fetchReceipts(player, rounds);
  for (const receipt of receipts) {
    const { roundId, commitment } = receipt;
    const description = `player ${player.account.id}'s receipt for round ${roundId}`;
    const { verdict, checks } = verifyReceipt(receipt);
    const failed = checks.filter(({ passed }) => !passed);
    report.expectEqual(description, { verdict, failed }, { verdict: 'VERIFIED', failed: [] });
    report.expectEqual(
      `the bets in ${description}`,
      summarizeBets(receipt.bets),
      summarizeBets(rounds.get(roundId) ?? []),
    );
    report.expectEqual(
      `the commitment in ${description}`,
      commitment,
      player.expectedLedger.commitments.get(roundId) ?? commitment,
    );
  }
  report.counts.receipts += receipts.length;
  checkRefunds(player, receipts);
  checkMoves(player, receipts);
  return receipts;
}
