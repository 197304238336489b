// `npm run record-release` runs this once, on the commit of a release. Its output is never edited or recorded again.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { LoopbackServer } from '../../bench/fakes/loopback.js';
import { respondWith, FakeUnbelievaBoat } from '../../bench/fakes/unbelievaboat.js';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from '../support/casino.js';
import {
  adjustPlayerBalance,
  buyShopItem,
  enterRoom,
  setLossLimit,
  createLosingSlotsRules,
  takeBreak,
} from '../support/community.js';
import { CookieClient, signInDiscordPlayer } from '../support/cookie-client.js';
import { FakeDiscordApplication } from '../support/discord-application.js';
import { computeChallenge, createDiscordUser, GUILD } from '../support/discord.js';
import { waitForTimer, serializeHistory } from '../support/histories.js';
import { HOUR_MS, joinTable, openTable, expireDeadline } from '../support/tables.js';
import { waitUntil } from '../support/wait.js';
import { countRows, shiftTimestamps } from './database.js';

const CHANNEL_ID = '600000000000000001';
const FRONT_END = 'https://front.example';
const BET_FIELDS = 'id requestId selection stake status returned placedAt settledAt round { id game room status }';
const PLAYER_QUERY = `{
  me {
    id name kind adminOf onLeaderboard location(room: "lounge") wallet { available reserved } limits { dailyLoss }
    items { item { id } paid worn } seedPair { clientSeed commitment nextCommitment nextNonce }
    statistics { game rounds wins losses pushes staked returned net biggestWin }
  }
  ledger(first: 100) { items { number at kind counterparty subject note availableDelta reservedDelta } }
  bets(first: 50) { items { ${BET_FIELDS} receipt } }
  holdemHands { items { table seat receipt } }
  transfers { items { id direction chips cash status note createdAt } }
  myTables { id }
}`;
const OPERATOR_QUERY = `{
  keys { id kind name } shopItems(all: true) { id name price } stakesStatus { reason }
  operatorActions(first: 100) { items { id at operator action subject reason } }
  leaderboard { player { id } net }
}`;
const EDITED_RULES = `# Written by an admin, with most settings left out.
games:
  slots: { maxStake: 50 }
  roulette: { pace: null }
  blackjack: {}
switchedOff: [blackjack]
locations:
  slots: [bar, arcade]
entryGrant: { chips: 10, cooldownMs: 604800000 }
misterGreen: null
`;

class AlertWebhook extends LoopbackServer {
  handle({ send }) {
    send(200, {});
  }
}

const { version } = JSON.parse(await readFile('package.json', 'utf8'));
const outputDirectory = join('test', 'releases', version);
const [discord, boat, webhook] = [new FakeDiscordApplication(), new FakeUnbelievaBoat(), new AlertWebhook()];
discord.channels.add(CHANNEL_ID);
beforeAll(() => Promise.all([discord.start(), boat.start(), webhook.start()]));
const casino = useCasino(() => ({
  env: {
    ...discord.commandSettings('https://casino.example'),
    ...boat.settings,
    CROUPIER_DISCORD_GUILD_ID: GUILD,
    CROUPIER_DISCORD_CHANNELS: `${CHANNEL_ID}:main`,
    CROUPIER_ALLOWED_ORIGINS: FRONT_END,
    CROUPIER_ALERT_WEBHOOK_URL: webhook.url,
    CROUPIER_CASHIER_RATE: '10:1',
    CROUPIER_FREE_CHIPS: 'true',
    CROUPIER_RETENTION: 'true',
  },
}));
afterAll(() => Promise.all([discord.stop(), boat.stop(), webhook.stop()]));

const players = [];
const writeOutput = (name, content) => writeFile(join(outputDirectory, name), content);
const mutate = async (caller, field) => {
  expect(await caller.request(`mutation { ${field} { __typename } }`)).not.toEqual({ __typename: 'Refusal' });
};

function trackPlayer(player) {
  players.push(player);
  return player;
}

function trackSeat(seat) {
  trackPlayer(seat.player);
  return seat;
}

async function runCommand(...args) {
  const { stdout, stderr, exitCode } = await casino.runCli(args);
  expect({ args, exitCode, stderr }).toMatchObject({ exitCode: 0 });
  return `${stdout}\n`;
}

async function openHoldemHand(room) {
  const first = trackSeat(await openTable(casino, 'Holdem', { room, buyIn: 50 }));
  const second = trackSeat(await joinTable(casino, first, { buyIn: 50 }));
  await expireDeadline(casino, first);
  await second.refresh();
  return [first, second];
}

async function foldHoldemHand(room) {
  const seats = await openHoldemHand(room);
  await seats.find(({ view }) => view.offer).play('FOLD');
  return seats;
}

async function recordPrunedHistory(room) {
  const player = trackPlayer(await casino.createGuest('Pruned'));
  for (let count = 0; count < 3; count++) await player.flip({ room });
  await player.rotate();
  await shiftTimestamps(casino.sql, { offsetMs: -61 * 24 * HOUR_MS, before: new Date() });
  const taskQueue = casino.env.CROUPIER_TASK_QUEUE;
  await casino.temporal.workflow.execute('retention', { workflowId: `prune/${taskQueue}`, taskQueue });
}

async function recordFinishedRounds(room, operator) {
  const player = trackPlayer(await casino.createGuest('Zoë 🎲'));
  await player.flip({ room, requestId: 'flip-before-upgrade' });
  await player.spin({ room: 'express' });
  await player.roulette({ room: 'express' });
  await player.waitForSettlement(await player.spin({ room }));
  await player.waitForSettlement(await player.roulette({ room }));
  await player.roulette({ room: 'endless' });
  await player.cancel({ room: 'endless' });
  const voided = await player.spin({ room: 'endless' });
  await mutate(operator, `voidRound(id: "${voided.round.id}", reason: "Maintenance")`);
  await player.rotate();
  await player.flip({ room });

  const blackjack = trackSeat(await openTable(casino, 'Blackjack', { room }));
  await blackjack.bet();
  await blackjack.standUntilSettled();
  const craps = trackSeat(await openTable(casino, 'Craps', { room }));
  await craps.rollToAPoint();
  while (craps.view.round.status === 'OPEN') await craps.roll();
  const videoPoker = trackSeat(await openTable(casino, 'VideoPoker', { room }));
  await videoPoker.bet({ stake: 5 });
  await videoPoker.sendMove('drawVideoPoker', 'DrawVideoPokerInput', { hold: [0, 1] });
  for (const seat of [blackjack, craps, videoPoker]) {
    await seat.leave();
    await waitUntil(async () => (await seat.player.rotate()).revealed);
  }
  for (const seat of await foldHoldemHand(room)) await seat.leave();
  await foldHoldemHand(room);
  return player;
}

async function recordCommunity(player, operator) {
  await enterRoom(player, { room: 'lounge', location: 'bar' });
  await buyShopItem(player, 'cap');
  await mutate(player, 'wearItem(item: "cap")');
  await mutate(player, 'showOnLeaderboard(shown: true)');
  await setLossLimit(player, 500);
  await runCommand('rooms', 'admin', 'lounge', player.id, '--reason', 'Runs the lounge');

  const member = trackPlayer(await casino.createMember());
  await adjustPlayerBalance(operator, member, 10);
  await member.spin({ room: await casino.createRoom({ slots: createLosingSlotsRules() }, { id: 'losing' }) });
  await takeBreak(member, 72);
  await mutate(operator, `suspendPlayer(player: "${(await casino.createGuest('Suspended')).id}", reason: "Spam")`);

  const parameters = { returnTo: FRONT_END, challenge: computeChallenge('verifier') };
  await new CookieClient(casino.api).signIn(discord, createDiscordUser(), parameters);
  const options = [{ name: 'command', type: 3, value: 'bet 5 red' }];
  const command = { type: 2, data: { name: 'casino', type: 1, options } };
  await discord.deliver(casino.api, discord.interaction(createDiscordUser(), CHANNEL_ID, command));
  await waitUntil(() => discord.posts.length > 0);
}

async function recordTransfers() {
  const customer = trackPlayer(await signInDiscordPlayer(casino, discord, createDiscordUser()));
  const startTransfer = (name, chips) => customer.mutate(name, 'TransferInput', { chips }, '... on Transfer { id }');
  const waitForStatus = ({ id }, status) =>
    waitUntil(async () => (await customer.request(`{ transfer(id: "${id}") { status } }`)).status === status);
  boat.cash.set(customer.discordId, 2_000);
  await waitForStatus(await startTransfer('deposit', 100), 'COMPLETED');
  boat.next('PATCH', customer.discordId, respondWith(500));
  const inDoubt = await startTransfer('withdraw', 20);
  await waitForStatus(inDoubt, 'NEEDS_OPERATOR');
  await waitUntil(async () => (await casino.sql('SELECT FROM sent_alerts')).length > 0);
  return { customer, inDoubt, startTransfer };
}

async function recordOpenTables(room) {
  const blackjack = trackSeat(await openTable(casino, 'Blackjack', { room }));
  await blackjack.dealUntil('STAND');
  const sharedBlackjack = trackSeat(await openTable(casino, 'Blackjack', { room, isPrivate: false }));
  await sharedBlackjack.bet();
  const craps = trackSeat(await openTable(casino, 'Craps', { room }));
  await craps.rollToAPoint();
  const videoPoker = trackSeat(await openTable(casino, 'VideoPoker', { room }));
  await videoPoker.bet({ stake: 5 });
  const holdem = await openHoldemHand(room);
  const describeSeat = ({ game, id, player }) => ({ game, tableId: id, token: player.token });
  const seats = { blackjack, sharedBlackjack, craps, videoPoker, holdemFirst: holdem[0], holdemSecond: holdem[1] };
  return Object.fromEntries(Object.entries(seats).map(([name, seat]) => [name, describeSeat(seat)]));
}

async function recordRunningHistories() {
  await mkdir(join(outputDirectory, 'histories'));
  const tasks = await casino.sql(
    'SELECT DISTINCT ON (workflow_type, game) * FROM scheduled_tasks ORDER BY workflow_type, game, due_at DESC',
  );
  for (const { workflow_id, workflow_type, game } of tasks) {
    const handle = casino.temporal.workflow.getHandle(workflow_id);
    await waitForTimer(handle);
    const name = [workflow_type, game].filter(Boolean).join('-');
    await writeOutput(`histories/${name}.json`, serializeHistory(await handle.fetchHistory()));
  }
}

it(`records what release ${version} stores`, async () => {
  await mkdir(join('test', 'releases'), { recursive: true });
  await mkdir(outputDirectory);
  await mkdir(join(outputDirectory, 'rules'));
  await writeOutput('rules/edited.yaml', EDITED_RULES);
  await writeOutput('rules/main.yaml', await runCommand('rules', 'show', 'main'));
  await writeOutput('rules/express.json', await runCommand('rules', 'show', 'express', '--json'));
  const rulesFile = join(outputDirectory, 'rules/edited.yaml');
  await runCommand('rules', 'publish', rulesFile, '--room', 'lounge', '--name', 'The lounge', '--reason', 'New room');
  const tableRules = {
    blackjack: { bettingWindowMs: HOUR_MS, privateTurnTimeoutMs: HOUR_MS },
    craps: {},
    video_poker: {},
    holdem: { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS },
  };
  const room = await casino.createRoom(
    { slots: { pace: SHORT_WINDOWS }, roulette: { pace: SHORT_WINDOWS }, ...tableRules },
    { id: 'quick' },
  );
  await casino.createRoom(
    { slots: { pace: LONG_BETTING_WINDOW }, roulette: { pace: LONG_BETTING_WINDOW } },
    { id: 'endless' },
  );

  await recordPrunedHistory(room);
  const operator = await casino.createOperator();
  const player = await recordFinishedRounds(room, operator);
  const { customer, inDoubt, startTransfer } = await recordTransfers();
  const seats = await recordOpenTables(room);
  await recordCommunity(player, operator);
  await player.spin({ room: 'endless' });
  await recordRunningHistories();

  await casino.worker.stop();
  const overdueBets = [await player.spin({ room }), await player.roulette({ room })];
  const pending = await startTransfer('withdraw', 30);
  await mutate(operator, 'stopStakes(reason: "Upgrading")');

  const requests = [
    ...players.map(({ token }) => ({ token, query: PLAYER_QUERY })),
    { token: operator.token, query: OPERATOR_QUERY },
  ];
  const responses = [];
  for (const { token, query } of requests) {
    responses.push({ token, query, data: await casino.createClient(token).client.request(query) });
  }
  const rowCounts = await countRows(casino.sql);
  expect(Object.keys(rowCounts).filter((table) => rowCounts[table] === 0)).toEqual([]);
  const manifest = {
    recordedAt: new Date().toISOString(),
    rowCounts,
    operatorToken: operator.token,
    player: { token: player.token, cursor: (await player.request('{ me { cursor } }')).cursor },
    overdueBetIds: overdueBets.map(({ id }) => id),
    customer: { token: customer.token, discordId: customer.discordId, cash: boat.cash.get(customer.discordId) },
    transferIds: { inDoubt: inDoubt.id, pending: pending.id },
    seats,
    responses,
  };
  await writeOutput('manifest.json', `${JSON.stringify(manifest)}\n`);
  await runCommand('backup', join(outputDirectory, 'backup.dump'));
  await writeOutput('receipts.jsonl', await runCommand('export', 'receipts', '--format', 'jsonl'));
  await copyFile('schema.graphql', join(outputDirectory, 'schema.graphql'));
});
