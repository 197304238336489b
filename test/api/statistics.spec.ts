import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { listLedger, createLosingSlotsRules } from '../support/community.js';
import { runConcurrently } from '../support/wait.js';
import { useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const getStatistics = async (player) =>
  (await player.request('{ me { statistics { game rounds wins losses pushes staked returned net biggestWin } } }'))
    .statistics;
const showOnLeaderboard = (player, shown = true) =>
  player.request(`mutation { showOnLeaderboard(shown: ${shown}) { onLeaderboard } }`);
const getLeaderboard = async (args) =>
  (await casino.visitor.request(`{ leaderboard(${args}) { rank player { name } net } }`)).map(
    ({ rank, player, net }) => [rank, player.name, net],
  );

function calculateExpectedRecord(game, rounds) {
  const nets = rounds.map((bets) => sum(bets.map(({ stake, returned }) => returned - stake)));
  const countBySign = (sign) => nets.filter((net) => Math.sign(net) === sign).length;
  const staked = sum(rounds.flat().map(({ stake }) => stake));
  const [wins, losses, pushes, net] = [countBySign(1), countBySign(-1), countBySign(0), sum(nets)];
  return {
    game,
    rounds: rounds.length,
    wins,
    losses,
    pushes,
    staked,
    returned: staked + net,
    net,
    biggestWin: Math.max(0, ...nets),
  };
}

it('keeps a record for each game that agrees with the bets and with the ledger', async () => {
  const player = await casino.createGuest();
  const bets = ['red', 'odd'].map((selection) => ({ selection, stake: 5 }));
  const [flips, spins, slips] = await Promise.all([
    runConcurrently(10, (index) => player.flip({ stake: index + 1 })),
    runConcurrently(10, () => player.spin({ room: 'express' })),
    runConcurrently(10, () => player.rouletteBets({ room: 'express', bets })),
  ]);
  const records = await getStatistics(player);
  expect(records).toEqual([
    calculateExpectedRecord(
      'coin',
      flips.map((bet) => [bet]),
    ),
    calculateExpectedRecord(
      'roulette',
      slips.map(({ bets }) => bets),
    ),
    calculateExpectedRecord(
      'slots',
      spins.map((bet) => [bet]),
    ),
  ]);
  const play = (await listLedger(player)).filter(({ counterparty }) => counterparty === 'house');
  expect(sum(records.map(({ net }) => net))).toBe(sum(play.map(({ availableDelta }) => availableDelta)));
});

it('counts neither open nor cancelled bets', async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const player = await casino.createGuest();
  await runConcurrently(2, () => player.roulette({ room }));
  await player.cancel({ room });
  expect(await getStatistics(player)).toEqual([]);
});

it('ranks only those who have opted in', async () => {
  const room = await casino.createRoom({ slots: createLosingSlotsRules() });
  const [ada, bob, cyd, optedOut, idle] = await Promise.all(
    ['Ada', 'Bob', 'Cyd', 'Shy', 'Idle'].map((name) => casino.createGuest(name)),
  );
  for (const [player, stake] of [
    [ada, 5],
    [bob, 10],
    [bob, 20],
    [cyd, 40],
    [optedOut, 1],
  ])
    await player.spin({ room, stake });
  expect(await getLeaderboard('first: 10')).toEqual([]);
  for (const player of [ada, ada, bob, cyd, idle])
    expect(await showOnLeaderboard(player)).toEqual({ onLeaderboard: true });

  expect(await getLeaderboard('first: 2')).toEqual([
    [1, 'Ada', -5],
    [2, 'Bob', -30],
  ]);
  expect((await getLeaderboard('by: ROUNDS')).map(([rank]) => rank)).toEqual([1, 2, 2]);
  const coin = (await cyd.flip({ stake: 1 })).returned - 1;
  expect(await getLeaderboard('game: "coin"')).toEqual([[1, 'Cyd', coin]]);

  expect(await showOnLeaderboard(ada, false)).toEqual({ onLeaderboard: false });
  await casino.sql('UPDATE players SET suspended = true WHERE id = $1', bob.id);
  expect(await getLeaderboard('by: BIGGEST_WIN')).toEqual([[1, 'Cyd', coin - 40]]);
  for (const args of ['first: 101', 'game: "bingo"'])
    await expect(getLeaderboard(args)).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});
