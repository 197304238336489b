import { expect, it } from '@jest/globals';
import {
  requestAsPlayer,
  calculateBalance,
  clickLink,
  clickButton,
  expectText,
  waitForSettledBets,
  useBrowser,
} from './browser.fixture.js';

const { signIn } = useBrowser();

it('shows a round in the ledger, the history and the statistics', async () => {
  const page = await signIn('/play/express/coin');
  await clickButton(page, 'Tails');
  const after = calculateBalance(await waitForSettledBets(page, 1)).toLocaleString('en');
  await clickLink(page, 'Wallet');
  await page.getByRole('row', { name: new RegExp(`^Instant bet .* ${after} 0$`) }).waitFor();
  await clickLink(page, 'Instant bet');
  await expectText(page, 'Coin flip · Tails');
  await clickLink(page, 'History');
  await page.getByRole('row', { name: /^Coin flip Tails .* Receipt$/ }).waitFor();
  await clickLink(page, 'Statistics');
  await page.getByRole('img', { name: `From 980 to ${after} chips` }).waitFor();
  await page.getByRole('row', { name: /^Coin flip 1 / }).waitFor();
});

it("replaces the house's client seed with the browser's before the first stake, and keeps a typed one", async () => {
  const page = await signIn('/play/express/coin');
  await clickButton(page, 'Tails');
  const [{ receipt }] = await waitForSettledBets(page, 1);
  const { seedPair } = await requestAsPlayer(page, '{ me { seedPair { commitment clientSeed clientSeedByHouse } } }');
  expect(seedPair).toMatchObject({ clientSeed: receipt.clientSeed, clientSeedByHouse: false });
  await expectText(page, seedPair.commitment);
  await clickLink(page, 'Seeds');
  await expectText(page, 'Your client seed');
  await page.getByLabel('New client seed').fill('<b>lucky</b>');
  await clickButton(page, 'Reveal the old seed and switch');
  await expectText(page, '<b>lucky</b>');
  await page.reload();
  await expectText(page, '<b>lucky</b>');
  expect((await requestAsPlayer(page, '{ me { seedPair { clientSeed } } }')).seedPair.clientSeed).toBe('<b>lucky</b>');
});
