import { readFile } from 'node:fs/promises';
import { expect, it } from '@jest/globals';
import { execa } from 'execa';
import { SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';

const casino = useSharedCasino();

it('runs the recipe in the API manual', async () => {
  const [, recipe] = /```js\n(.*?)```/s.exec(await readFile('docs/api.md', 'utf8'));
  const env = { CASINO: casino.api.url, ROOM: await casino.createRoom({ slots: { pace: SHORT_WINDOWS } }) };
  const { stdout } = await execa(process.execPath, ['--input-type=module'], { input: recipe, env });

  const [{ available }] = await casino.sql(
    'SELECT available FROM wallets JOIN bets USING (player_id) JOIN rounds ON rounds.id = round_id WHERE rounds.room_id = $1',
    env.ROOM,
  );
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^Bet .* is OPEN$/),
    'BETS_PLACED: 980 chips available',
    `BETS_SETTLED: ${available} chips available`,
  ]);
});
