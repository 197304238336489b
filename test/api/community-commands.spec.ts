import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { buyShopItem } from '../support/community.js';
import { useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

const REASON_ARGS = ['--reason', 'Asked for'];
const runCliJson = async (args, input?) => JSON.parse((await casino.runCli([...args, '--json'], { input })).stdout);
const matchFailure = (cause) => ({ exitCode: 1, stderr: expect.stringContaining(cause) });

describe('croupier rules', () => {
  it('publishes what it shows, after an edit on Windows', async () => {
    const { stdout } = await casino.runCli(['rules', 'show']);
    const edited = stdout.replaceAll('maxStake: 100', 'maxStake:\u00a08').replaceAll('\n', '\r\n');
    const file = join(casino.directory, 'rules.yaml');
    await writeFile(file, `\uFEFF${edited}`, 'utf16le');
    const publish = ['rules', 'publish', file, '--room', 'lounge', ...REASON_ARGS];
    expect(await casino.runCli(publish)).toMatchObject(matchFailure('no room "lounge". Give it a name to create it'));
    expect(await runCliJson([...publish, '--name', 'Lounge'])).toMatchObject({ id: 'lounge', rulesVersion: 1 });
    expect(await casino.runCli([...publish, '--replaces', '2'])).toMatchObject(matchFailure('version 1'));
    expect(await (await casino.createGuest()).flip({ room: 'lounge', stake: 9 })).toMatchObject({
      code: 'STAKE_OUT_OF_RANGE',
    });
  });

  it("prints each game's exact return", async () => {
    const games = {
      slots: {},
      roulette: { returns: { red: 1 } },
      craps: {},
      video_poker: { returns: { fullHouse: 8, flush: 5 } },
    };
    const { returns } = await runCliJson(['rules', 'check', '-'], JSON.stringify({ games }, null, '\t'));
    expect(returns).toMatchObject([
      { game: 'slots', percent: 95.4383735 },
      { game: 'slots', percent: 92.684432 },
      { game: 'roulette', exact: '36/37' },
      { game: 'roulette', exact: '18/37', condition: expect.stringContaining('red') },
      { game: 'coin', exact: '1/1' },
      { game: 'craps', exact: '1/1' },
      { game: 'craps', exact: '5/6' },
      { game: 'video_poker', percent: expect.closeTo(97.2984, 4) },
    ]);
  });

  it('names the path and cause of every error', async () => {
    const input = 'games:\n  slots: { paytable: { twoPairs: 9 } }\n  coin: { maxstake: 5 }\nentryGrant: off\n';
    const { exitCode, stdout } = await casino.runCli(['rules', 'check', '-'], { input });
    expect(exitCode).toBe(1);
    for (const fault of [/games\.slots\.paytable .*99%/, /games\.coin .*maxstake/, /entryGrant .*null/])
      expect(stdout).toMatch(fault);
  });

  it.each([
    ['nothing in it', '# to do\n', 'is empty'],
    ['a setting given twice', 'entryGrant: null\nentryGrant: {}\n', 'line 2'],
    ['too much in it', '#'.repeat(300_000), 'longer than'],
  ])('refuses a file with %s', async (_, input, cause) => {
    expect(await casino.runCli(['rules', 'check', '-'], { input })).toMatchObject(matchFailure(cause));
  });
});

it('switches games and names admins', async () => {
  const [room, player] = [await casino.createRoom({ slots: {} }), await casino.createMember()];
  await casino.runCli(['rooms', 'switch', room, 'coin', 'off', ...REASON_ARGS]);
  await casino.runCli(['rooms', 'admin', room, player.id, ...REASON_ARGS]);
  expect((await runCliJson(['rooms'])).find(({ id }) => id === room)).toMatchObject({
    games: ['slots'],
    admins: [{ id: player.id }],
  });
});

it('adjusts a balance once for a request id', async () => {
  const { id } = await casino.createGuest();
  const debitArgs = ['balance', 'adjust', id, '-25', '--request-id', 'fine', ...REASON_ARGS];
  expect(await runCliJson(debitArgs)).toEqual(await runCliJson(debitArgs));
  expect(await casino.runCli(['balance', 'adjust', id, '1.000', ...REASON_ARGS])).toMatchObject(
    matchFailure('digits only'),
  );
  expect((await casino.runCli(['balance', 'show', id])).stdout).toMatch(
    /Ada has 975 chips[^]*ADJUSTMENT +-25 +0 +Asked for/,
  );
});

it('stocks the shop from a file, and retires an item', async () => {
  const input = '- { id: Beer, kind: cocktail, name: Café ale, price: 3, emoji: 🍺 }';
  expect(await runCliJson(['shop', 'put', '-', ...REASON_ARGS], input)).toMatchObject([
    { id: 'beer', kind: 'COCKTAIL' },
  ]);
  expect(await buyShopItem(await casino.createGuest(), 'beer')).toMatchObject({ paid: 3 });
  await casino.runCli(['shop', 'retire', 'beer', ...REASON_ARGS]);
  expect((await casino.runCli(['shop'])).stdout).toMatch(/beer +COCKTAIL +Café ale +3 +no/);
});
