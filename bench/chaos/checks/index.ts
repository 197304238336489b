import { devNull } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { sumChips } from '#core/common';
import type { FakeUnbelievaBoat } from '../../fakes/unbelievaboat.js';
import type { Cluster } from '../casino/cluster.js';
import { CASH_PER_CHIP, INITIAL_BALANCE } from '../casino/seed-data.js';
import type { Player } from '../clients/player.js';
import type { Report } from '../report.js';
import { waitUntil } from '../wait.js';
import { checkBets, resolveUnknownOutcomes } from './bets.js';
import { checkItems, checkTransfers } from './purchases.js';
import { checkReceipts } from './receipts.js';

const CLI = join(import.meta.dirname, '../../../apps/cli/src/main.js');
const CHECK_CONCURRENCY = 16;

const UNFINISHED = `
  SELECT 'round ' || id AS description FROM rounds WHERE ended_at IS NULL
  UNION ALL SELECT 'transfer ' || id FROM transfers WHERE ended_at IS NULL
  UNION ALL SELECT 'the seat of player ' || player_id FROM seats WHERE left_at IS NULL
  UNION ALL SELECT 'the secrecy of seed ' || seed_id FROM pending_seed_reveals`;

/** With nobody playing, the casino must bring everything to an end by itself. */
export async function checkEverythingEnds(cluster: Cluster, report: Report): Promise<void> {
  if (await waitUntil(async () => (await cluster.sql(UNFINISHED)).length === 0, 250)) return;
  for (const { description } of await cluster.sql<{ description: string }>(UNFINISHED))
    report.addDiscrepancy(`${description} never ended`);
}

/** Returns the chips that the player has lost to the house or spent in the shop. Pots are left out. */
async function checkPlayer(player: Player, unbelievaBoat: FakeUnbelievaBoat): Promise<number> {
  const { apiClient, context, account } = player;
  const me = await apiClient.read<{ cursor: string; wallet: object }>('me { cursor wallet { available reserved } }');
  await player.events.finishAt(me.cursor);
  await resolveUnknownOutcomes(player);
  const receipts = await checkReceipts(player, await checkBets(player));
  const spent = await checkItems(player);
  const bought = await checkTransfers(player, unbelievaBoat);

  const bets = receipts.flatMap((receipt) => receipt.bets);
  const sumNet = (some: typeof bets): number => sumChips(some.map(({ stake, returned }) => (returned ?? 0) - stake));
  const available = INITIAL_BALANCE.chips + sumNet(bets) + bought - spent;
  context.report.expectEqual(`the wallet of player ${account.id} against their expected ledger`, me.wallet, {
    available,
    reserved: 0,
  });
  return spent - sumNet(bets.filter(({ selection }) => selection !== 'pot'));
}

/** The clients' own checks, through the public API. */
export async function checkPlayers(
  players: readonly Player[],
  unbelievaBoat: FakeUnbelievaBoat,
  cluster: Cluster,
  report: Report,
): Promise<void> {
  const queue = players.values();
  const houseGains: number[] = [];
  const checkQueuedPlayers = async (): Promise<void> => {
    for (const player of queue) houseGains.push(await checkPlayer(player, unbelievaBoat));
  };
  await Promise.all(Array.from({ length: CHECK_CONCURRENCY }, checkQueuedPlayers));

  const wallets = await cluster.sql<{ chips: number }>('SELECT (available + reserved)::float AS chips FROM wallets');
  const chips = sumChips([...wallets.map((wallet) => wallet.chips), ...houseGains]);
  const worth = chips * CASH_PER_CHIP + sumChips([...unbelievaBoat.cash.values()]);
  const opening = players.length * (INITIAL_BALANCE.chips * CASH_PER_CHIP + INITIAL_BALANCE.cash);
  report.expectEqual("all cash, chips and the house's gains, in cash", worth, opening);
}

export async function checkAudit(cluster: Cluster, report: Report): Promise<void> {
  const env = { ...cluster.env, CROUPIER_ENV_FILE: devNull };
  const { failed, all } = await execa(process.execPath, [CLI, 'audit'], { env, reject: false, all: true });
  if (failed) report.addDiscrepancy(`croupier audit failed:\n${all}`);
  else report.log('croupier audit passed');
}
