import { sumChips } from '#core/common';
import type { FakeUnbelievaBoat } from '../../fakes/unbelievaboat.js';
import { CASH_PER_CHIP, ITEMS } from '../casino/seed-data.js';
import type { Player } from '../clients/player.js';

/** The player owns what they bought, and nothing that they were refused. Returns the chips spent. */
export async function checkItems({ apiClient, expectedLedger, context, account }: Player): Promise<number> {
  const { items } = await apiClient.read<{ items: { item: { id: string } }[] }>('me { items { item { id } } }');
  const owned = new Set(items.map(({ item }) => item.id));
  const requests = Map.groupBy(expectedLedger.requests, ({ item }) => item);
  for (const { id } of ITEMS) {
    const outcomes = (requests.get(id) ?? []).map(({ outcome }) => outcome).filter((outcome) => outcome !== 'REFUSED');
    const bought = outcomes.filter((outcome) => outcome === 'ACCEPTED').length;
    if (bought === 0 && outcomes.length > 0) continue;
    context.report.expectEqual(`how many of ${id} player ${account.id} owns`, Number(owned.has(id)), bought);
  }
  return sumChips(ITEMS.filter(({ id }) => owned.has(id)).map(({ price }) => price));
}

/** Each accepted transfer has ended, and moved its cash once or not at all. Returns the chips bought, net. */
export async function checkTransfers(
  { apiClient, expectedLedger, context: { report }, account }: Player,
  unbelievaBoat: FakeUnbelievaBoat,
): Promise<number> {
  const transfers = await apiClient.readAll<{ id: string; status: string }>('transfers', 'id status');
  const requests = expectedLedger.requests.filter(({ transfer, outcome }) => transfer && outcome === 'ACCEPTED');
  const requested = new Map(requests.map(({ responses, transfer = 0 }) => [responses[0]?.[0], transfer]));
  report.counts.transfers += transfers.length;
  report.expectEqual(
    `the transfers of player ${account.id}`,
    transfers.map(({ id }) => id).sort(),
    [...requested.keys()].sort(),
  );

  const changes = unbelievaBoat.auditLog.filter(({ userId }) => userId === account.discordId);
  const chips = transfers.map(({ id, status }) => {
    if (status !== 'COMPLETED' && status !== 'FAILED') report.addDiscrepancy(`transfer ${id} is still ${status}`);
    const bought = status === 'COMPLETED' ? (requested.get(id) ?? 0) : 0;
    const moved = sumChips(changes.filter(({ reason }) => reason.includes(id)).map(({ cash }) => cash));
    report.expectEqual(`the cash that ${status} transfer ${id} moved`, moved, -bought * CASH_PER_CHIP);
    return bought;
  });
  return sumChips(chips);
}
