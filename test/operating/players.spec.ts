import { expect, it } from '@jest/globals';
import { useOperatorFixture } from './operator.fixture.js';

const { casino, operator, runCliJson } = useOperatorFixture();

it('finds, suspends and reinstates a player', async () => {
  const player = await casino.createMember('Åsa (50%) Öberg');
  const findAccounts = async (text) =>
    (await operator.request('query ($text: String!) { findAccounts(text: $text) { items { id } } }', { text })).items;
  for (const text of [' åSA  (50%) ö', player.id.toUpperCase(), player.externalId]) {
    expect(await findAccounts(text)).toEqual([{ id: player.id }]);
  }
  for (const text of ['Å.a', '%%', '\\', '(']) expect(await findAccounts(`${text}x`)).toEqual([]);
  await expect(findAccounts(' ')).rejects.toMatchObject({ code: 'INVALID_INPUT' });

  await runCliJson('players', 'suspend', player.id, '--reason', 'Rude');
  await expect(player.getWallet()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await runCliJson('players', 'find', '(50%)', 'öberg')).toMatchObject([
    { id: player.id, suspended: true, available: 0 },
  ]);
  expect(await runCliJson('players', 'reinstate', player.id, '--reason', 'Sorry')).toMatchObject({ suspended: false });
  const { stdout, stderr } = await casino.runCli(['actions', '--subject', player.id, '--limit', '1']);
  expect(stdout).toMatch(/^WHEN.*\n\d{4}-\S+Z +cli:olaf +reinstate player +\S+ +Sorry$/);
  expect(stderr).toContain('Raise --limit');
});
