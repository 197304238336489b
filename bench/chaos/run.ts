import { Database } from '#database';
import type { Cluster } from './casino/cluster.js';
import { timeWorkersReturn } from './casino/deadlines.js';
import { inflictFaults } from './casino/faults.js';
import { furnish, OPENING, SETTINGS, slownessFor } from './casino/furnish.js';
import { moodyBoat } from './casino/moody-boat.js';
import { plant, type Plant, waitForPlants } from './casino/plants.js';
import { checkAllEnds, checkAudit, checkPlayers } from './checks/index.js';
import { Crowd } from './clients/crowd.js';
import type { Floor } from './clients/floor.js';
import { connectTo, Line } from './clients/line.js';
import { confirmCashierTerms, resolveTransfers, voidRounds } from './clients/operator.js';
import { Dice } from './dice.js';
import type { Report } from './report.js';

export interface Plan {
  readonly seed: number;
  readonly seconds: number;
  readonly players: number;
  readonly faults: number;
  readonly plants: readonly Plant[];
}

/** So that few players and many make about the same load. */
const THINK_MS_PER_PLAYER = 12;
const LEAST_THINK_MS = 100;

export async function run(cluster: Cluster, plan: Plan, report: Report): Promise<void> {
  const { seed } = plan;
  const boat = moodyBoat(new Dice(seed, 'cashier'));
  await Promise.all([boat.start(), cluster.startServers()]);
  const database = await Database.connect(cluster.env.DATABASE_URL, 4);
  const { key, accounts } = await furnish(database, plan.players).finally(() => database.onApplicationShutdown());
  for (const { discordId } of accounts) boat.cash.set(discordId, OPENING.cash);
  await plant(cluster, plan.plants);
  await cluster.startApps({ ...SETTINGS, ...boat.settings });

  const floor: Floor = {
    seed,
    report,
    apiUrls: cluster.apiUrls,
    apis: connectTo(cluster.apiUrls),
    thinkMs: Math.max(plan.players * THINK_MS_PER_PLAYER, LEAST_THINK_MS),
    slowness: slownessFor(plan.players),
    isOpen: true,
    played: new Set(),
    openRounds: new Map(),
    voids: new Map(),
  };
  const crowd = new Crowd(accounts, floor);
  const operatorsDice = new Dice(seed, 'operator');
  const operator = new Line(floor.apis, key, operatorsDice, report);
  await confirmCashierTerms(operator);
  const allEnded = new AbortController();

  const wreakHavoc = async (): Promise<void> => {
    await inflictFaults(cluster, new Dice(seed, 'faults'), plan, report);
    report.note('The faults are over');
    await crowd.checkAllIsInService();
    await waitForPlants(cluster, plan.plants, report);
    if (plan.faults > 0) await timeWorkersReturn(cluster, floor, new Dice(seed, 'workers'));
    floor.isOpen = false;
  };
  const playToTheEnd = async (): Promise<void> => {
    await Promise.all([crowd.play(), voidRounds(operator, floor, operatorsDice), wreakHavoc()]);
    report.note('The players have stopped');
    await checkAllEnds(cluster, report);
    allEnded.abort();
  };
  report.note(`${plan.players} players begin`);
  await Promise.all([playToTheEnd(), resolveTransfers(operator, boat, allEnded.signal)]);

  report.note('Checking the books');
  await Promise.all([checkPlayers(crowd.players, boat, cluster, report), checkAudit(cluster, report)]);
}
