import { readFile } from 'node:fs/promises';
import { expect, it } from '@jest/globals';
import { clickLink, clickButton, expectText, expectVerdict, useBrowser } from './browser.fixture.js';

const { casino, openPage, signIn } = useBrowser();

async function createRevealedReceipt() {
  const player = await casino.createGuest();
  const { id } = await player.roulette({ room: 'express', selection: 'split 17 20' });
  const sealed = await player.getReceipt(id);
  await player.rotate();
  return { sealed, receipt: await player.getReceipt(id) };
}

it('is two clicks from a bet, and its receipt can be saved', async () => {
  const page = await signIn('/play/express/slots');
  await clickButton(page, 'Spin');
  await clickLink(page, 'Receipt');
  await clickButton(page, 'Reveal the seed to verify');
  await expectText(page, 'Verify this bet');
  const [download] = await Promise.all([page.waitForEvent('download'), clickLink(page, 'Download')]);
  await clickLink(page, 'Verify this bet');
  await expectVerdict(page, 'Verified');
  expect(JSON.parse(await page.getByLabel('Receipt').inputValue())).toEqual(
    JSON.parse(await readFile(await download.path(), 'utf8')),
  );
});

it('passes a pasted receipt and fails a tampered one, with no request', async () => {
  const { sealed, receipt } = await createRevealedReceipt();
  const page = await openPage('/verify');
  const requests = [];
  page.on('request', (request) => request.url().endsWith('icon.svg') || requests.push(request.url()));
  const paste = (text) => page.getByLabel('Receipt').fill(text);
  for (const tampered of [
    { ...receipt, bets: [{ ...receipt.bets[0], returned: 7 }] },
    { ...receipt, outcome: { ...receipt.outcome, pocket: (receipt.outcome.pocket + 1) % 37 } },
    { ...receipt, serverSeed: '0'.repeat(64) },
  ]) {
    await paste(`\uFEFF\r\n${JSON.stringify(receipt, null, '\t').replaceAll('\n', '\r\n')}\r\n\r\n`);
    await expectVerdict(page, 'Verified');
    await paste(JSON.stringify(tampered));
    await expectVerdict(page, 'Failed');
  }
  await paste(JSON.stringify(sealed));
  await expectVerdict(page, 'Not revealed yet');
  await paste(JSON.stringify(receipt).slice(0, 90));
  await expectText(page, 'not a whole receipt');
  await paste(JSON.stringify({ ...receipt, nonce: -1 }));
  await expectText(page, 'receipt.nonce');
  expect(requests).toEqual([]);
});

it('reads a fenced response and an export, and shows what it took on trust', async () => {
  const { receipt } = await createRevealedReceipt();
  const page = await openPage('/verify');
  const edited = {
    ...receipt,
    rules: { ...receipt.rules, returns: { ...receipt.rules.returns, number: 2 } },
  };
  await page
    .getByLabel('Receipt')
    .fill(`\`\`\`json\n${JSON.stringify({ data: { bet: { receipt: edited } } })}\n\`\`\``);
  await expectText(page, 'returns.number is 2 (default: 36)');
  expect(await page.getByRole('status').innerText()).toContain('differ from the defaults');
  const trustedText = await page.getByRole('region', { name: 'Taken on trust' }).innerText();
  for (const seed of [receipt.commitment, receipt.serverSeed, receipt.clientSeed]) expect(trustedText).toContain(seed);

  const forged = { ...receipt, serverSeed: '0'.repeat(64) };
  await page.getByLabel('Receipt').fill([receipt, forged].map((line) => JSON.stringify(line)).join('\n'));
  await expectVerdict(page, 'Failed');
  await page.getByLabel('2 receipts: 1 verified under custom rules, 1 failed').selectOption({ index: 0 });
  await expectVerdict(page, 'Verified');
});

it('computes a round from typed seeds', async () => {
  const { receipt } = await createRevealedReceipt();
  const page = await openPage('/verify');
  await clickButton(page, 'From seeds');
  await page.getByLabel('Game').selectOption('Roulette');
  await page.getByLabel('Server seed').fill(` ${receipt.serverSeed.toUpperCase()} `);
  await page.getByLabel('Client seed').fill(receipt.clientSeed);
  await page.getByLabel('Hash shown').fill(receipt.commitment);
  await page.getByLabel('Stake').fill('10');
  await page.getByLabel('Bet, such as').fill(`Number  ${receipt.outcome.pocket}`);
  await clickButton(page, 'Compute');
  await expectVerdict(page, 'Computed');
  await expectText(page, 'returns 360');
  await page.getByLabel('Hash shown').fill('a'.repeat(64));
  await clickButton(page, 'Compute');
  await expectVerdict(page, 'Failed');
});
