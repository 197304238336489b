import { expect, it } from '@jest/globals';
import { verifyReceipt } from '#core/verifier';
import { useSharedCasino } from '../support/casino.js';
import { expectToVerify, HOUR_MS, joinTable, openTable, expireDeadline } from '../support/tables.js';
import { runConcurrently } from '../support/wait.js';

const casino = useSharedCasino();

const listSelections = ({ offers }) => offers.map(({ selection }) => selection);

/** Ada has a Pass bet on the point, and Ben has a seat. */
async function establishSharedPoint() {
  const room = await casino.createRoom({ craps: { bettingWindowMs: HOUR_MS } });
  const ada = await openTable(casino, 'Craps', { room, isPrivate: false });
  while (!ada.view.play.point) {
    await ada.bet({ selection: 'pass', clientSeed: 'from Ada' });
    await expireDeadline(casino, ada);
  }
  return { ada, ben: await joinTable(casino, ada) };
}

it('offers what the point allows, takes bets down, and pays each roll into the wallet', async () => {
  const seat = await openTable(casino, 'Craps', {});
  expect(listSelections(seat.view)).toEqual(['pass', 'dont_pass']);
  expect(await seat.roll()).toMatchObject({ code: 'NOT_ON_OFFER' });
  expect(await seat.bet({ selection: 'field' })).toMatchObject({ code: 'NOT_ON_OFFER' });
  expect(await seat.bet({ selection: 'nine' })).toMatchObject({ code: 'INVALID_SELECTION' });
  const { play, wallet, revision, deadline } = await seat.rollToAPoint();

  const multiple = { 4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3 }[play.point];
  expect(seat.view.offers).toContainEqual({ selection: 'odds pass', minStake: 1, maxStake: 10 * multiple });
  expect(await seat.takeDown(0)).toMatchObject({ code: 'NOT_ON_OFFER' });
  const placed = await seat.bet({ selection: '  Place,  6 ', stake: 6, requestId: 'six' });
  expect(await seat.bet({ selection: 'place 6', stake: 6, requestId: 'six' })).toEqual(placed);
  expect(placed).toMatchObject({ revision, deadline, wallet: { reserved: 16 } });
  expect(await seat.takeDown(1)).toMatchObject({ wallet, myBets: [{ status: 'OPEN' }, { status: 'REFUNDED' }] });

  await seat.bet({ selection: 'field' });
  const responses = await runConcurrently(5, () => seat.roll({ revision }));
  expect(responses.filter(({ code }) => code === 'STALE_REVISION')).toHaveLength(4);
  expect(seat.view.myBets[2].status).not.toBe('OPEN');
  while (seat.view.round.status === 'OPEN') await seat.roll();
  const paid = seat.view.myBets[0].returned + seat.view.myBets[2].returned;
  expect(await seat.player.getWallet()).toEqual({ available: wallet.available - 10 + paid, reserved: 0 });
  expect(listSelections(seat.view)).toEqual(['pass', 'dont_pass']);

  await seat.player.rotate();
  expectToVerify(await seat.player.getReceipt(seat.view.myBets[0].id));
});

it('rolls a private table out when its player leaves', async () => {
  const seat = await openTable(casino, 'Craps', {});
  const { myBets } = await seat.rollToAPoint();
  expect(await seat.leave()).toMatchObject({ isClosed: true, round: { status: 'SETTLED' }, wallet: { reserved: 0 } });
  await seat.player.rotate();
  expectToVerify(await seat.player.getReceipt(myBets[0].id));
});

it("plays on for a player who has gone, and keeps each player's bets out of the others' views and receipts", async () => {
  const { ada, ben } = await establishSharedPoint();
  expect(ben.view).toMatchObject({ myBets: [], play: { bets: [] } });
  expect(await ben.roll()).toMatchObject({ code: 'NOT_ON_OFFER' });
  expect(await ben.takeDown(0)).toMatchObject({ code: 'NOTHING_TO_CANCEL' });
  await ben.bet({ selection: 'horn', stake: 4 });
  await ben.bet({ selection: 'hard 8', stake: 7 });
  await ben.takeDown(1);
  await ben.bet({ selection: 'field', stake: 3 });
  expect(await ada.leave()).toMatchObject({ offers: [], seats: [{ status: 'LEAVING' }, { status: 'PLAYING' }] });
  expect((await ada.join()).play.bets).toMatchObject([{ selection: 'pass' }]);
  await ada.leave();

  while ((await expireDeadline(casino, ben)).round.status === 'OPEN');
  expect(ben.view.seats).toMatchObject([{ number: 1 }]);
  expect((await ada.player.getWallet()).reserved).toBe(0);
  const adaReceipt = await ada.player.getReceipt(ada.view.myBets[0].id);
  const benReceipt = await ben.player.getReceipt(ben.view.myBets[0].id);
  [adaReceipt, benReceipt].forEach(expectToVerify);
  expect(JSON.stringify([adaReceipt, ada.answers.map(({ play, myBets }) => [play, myBets])])).not.toMatch(
    /horn|hard|field/,
  );
  expect(JSON.stringify(benReceipt)).not.toContain('pass');
  expect(benReceipt.shared).toEqual({ clientSeeds: ['from Ada'], ownSeed: null });
  expect(verifyReceipt({ ...adaReceipt, shared: { ...adaReceipt.shared, ownSeed: null } }).verdict).toBe('FAILED');
});

it('voids only the undecided stakes, and shows what would have been rolled', async () => {
  const { ada, ben } = await establishSharedPoint();
  const { round, myBets } = await ben.bet({ selection: 'lay 4', stake: 40 });
  const voided = await casino.runCli(['rounds', 'void', round.id, '--reason', 'A loose die']);
  expect(voided.exitCode).toBe(0);

  expect(await ben.refresh()).toMatchObject({
    round: { status: 'VOIDED', voidReason: 'A loose die' },
    myBets: [{ status: 'REFUNDED', returned: 40 }],
    wallet: { available: 1_000, reserved: 0 },
    play: { point: null },
  });
  expect(listSelections(ben.view)).toEqual(['pass', 'dont_pass']);
  const receipt = await ben.player.getReceipt(myBets[0].id);
  expect(receipt.wouldHaveDrawn.rollCount).toBeGreaterThan(1);
  [receipt, await ada.player.getReceipt(ada.view.myBets[0].id)].forEach(expectToVerify);
  expect((await casino.runCli(['rounds', 'void', round.id, '--reason', 'Again'])).stderr).toContain('already ended');
});

it('stops taking moves past the limit of a round, and still pays what stands', async () => {
  const seat = await openTable(casino, 'Craps', {});
  await seat.rollToAPoint();
  const spent = `jsonb_set(round_state::jsonb, ARRAY['moveCounts', $2], '999')`;
  await casino.sql(`UPDATE game_tables SET round_state = ${spent} WHERE id = $1`, seat.id, seat.player.id);
  expect(await seat.bet({ selection: 'field' })).toHaveProperty('id');
  expect(await seat.bet({ selection: 'field' })).toMatchObject({ code: 'TABLE_FULL' });
  expect((await seat.leave()).wallet.reserved).toBe(0);
});
