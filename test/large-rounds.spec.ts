import { randomUUID } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { runAudit, exportReceipts } from '#operations/audit';
import { sql } from '#platform/database';
import { roulette } from '#core/games';
import { compactLedgerEntries, lockWallet, postGrant } from '#domain/ledger';
import { verifyReceipt } from '#core/verifier';
import { RoomService } from '#domain/rooms';
import { BETS_PER_CHUNK } from '#domain/wagering';
import { DrawRoundHost, MAX_WAGERS, RoundActivities } from '#domain/draw-host';
import { expectLedgerInvariants } from './support/ledger-invariants.js';
import { LONG_BETTING_WINDOW, useCasino } from './support/casino.js';
import { runConcurrently, waitUntil } from './support/wait.js';

// The worker starts only in the last test, so the others decide when each chunk commits.
const casino = useCasino({ worker: false });
const TEST_AUDIT_CONTEXT = { operator: 'test', reason: 'test' };
const createActivities = () => new RoundActivities(casino.database, new RoomService(), undefined);

/** Players are returned in chunk order. The first has more bets than a chunk holds, and each has cancelled one. */
async function openLargeRound() {
  const pace = { ...LONG_BETTING_WINDOW, resultWindowMs: 3_600_000, maxEntries: 100_000 };
  const room = await casino.createRoom({ roulette: { pace } });
  const players = (await runConcurrently(3, () => casino.createGuest())).sort((a, b) => (a.id < b.id ? -1 : 1));
  const betCounts = [BETS_PER_CHUNK + 200, 200, 200];
  const bets = Array.from({ length: MAX_WAGERS }, (_, index) => ({ selection: `number ${index % 37}`, stake: 1 }));
  let roundId;
  for (const [index, player] of players.entries()) {
    await casino.database.transaction(async (tx) => {
      const wallet = await lockWallet(tx, player.id);
      await tx.readClock();
      postGrant(tx, wallet, `${randomUUID()}/test`, 10_000, 'Test funds');
    });
    for (let placedCount = 0; placedCount < betCounts[index]; placedCount += MAX_WAGERS) {
      const slip = await player.mutate('placeRouletteBets', 'RouletteBetsInput', { room, bets }, '__typename');
      expect(slip).toEqual({ __typename: 'BetSlip' });
    }
    roundId = (await player.cancel({ room })).round.id;
  }
  return { room, roundId, players };
}

const countOpenBets = async (roundId) =>
  (await casino.sql(`SELECT count(*)::int FROM bets WHERE round_id = $1 AND status = 'OPEN'`, roundId))[0].count;

async function expectAuditToPass() {
  await expectLedgerInvariants(casino.sql);
  expect((await runAudit(casino.database)).findings.flatMap(({ rows }) => rows)).toEqual([]);
}

let paid;

it('pays a round in chunks, each exactly once, with the ledger balanced between them', async () => {
  const { room, roundId, players } = (paid = await openLargeRound());
  await casino.sql('UPDATE rounds SET closes_at = now() WHERE id = $1', roundId);
  await createActivities().draw(roundId);
  expect(await createActivities().settle(roundId, 0)).toEqual({ done: false, waitMs: 0 });

  expect(await countOpenBets(roundId)).toBe(597);
  await expectAuditToPass();
  const paidBet = await players[0].bet(`${roundId}.0`);
  expect(paidBet.round).toMatchObject({ status: 'SETTLED', outcome: { pocket: expect.any(Number) }, endedAt: null });
  const unpaidBet = await players[1].bet(`${roundId}.${BETS_PER_CHUNK + 200}`);
  expect(unpaidBet).toMatchObject({ status: 'OPEN', round: { status: 'DRAWN', outcome: null } });
  expect(verifyReceipt(await players[1].getReceipt(unpaidBet.id)).verdict).toBe('UNREVEALED');
  await expect(
    new DrawRoundHost(casino.database, createActivities()).voidRound({ id: roundId }, TEST_AUDIT_CONTEXT),
  ).rejects.toMatchObject({ code: 'ROUND_DECIDED' });

  await runConcurrently(2, () => createActivities().settle(roundId));
  expect(await countOpenBets(roundId)).toBe(0);
  expect(await players[0].getRouletteTable(room)).toMatchObject({ phase: 'RESULT' });
  const summaries = await casino.sql(
    `SELECT rounds::int, biggest_win = greatest(returned - staked, 0) AS has_biggest_win,
      (wins - losses) = sign(returned - staked) AS has_result,
      (SELECT count(*)::int FROM events WHERE stream = player_id AND payload->>'kind' = 'BETS_SETTLED') AS event_count
    FROM player_statistics ORDER BY player_id`,
  );
  const expected = { rounds: 1, has_biggest_win: true, has_result: true };
  expect(summaries).toEqual([2, 1, 1].map((eventCount) => ({ ...expected, event_count: eventCount })));
});

it('exports every bet of it once, in bounded receipts that verify', async () => {
  const receipts = (await Array.fromAsync(exportReceipts(casino.database))).flat();
  expect(receipts.map(({ bets }) => bets.length)).toEqual([BETS_PER_CHUNK, 200, 200, 200]);
  expect(new Set(receipts.flatMap(({ bets }) => bets.map(({ id }) => id))).size).toBe(BETS_PER_CHUNK + 600);
  expect(receipts.map((receipt) => verifyReceipt(receipt).verdict)).toEqual(Array(4).fill('VERIFIED'));
});

it('bounds the receipt of a bet past the first chunk of its player', async () => {
  const { roundId, players } = paid;
  const receipt = await players[0].getReceipt(`${roundId}.${BETS_PER_CHUNK + 198}`);
  const expectedPositions = [0, BETS_PER_CHUNK + 198, BETS_PER_CHUNK + 199];
  expect(receipt.bets.map(({ id }) => id)).toEqual(expectedPositions.map((position) => `${roundId}.${position}`));
  expect(verifyReceipt(receipt).verdict).toBe('VERIFIED');
});

it('audits the bets past its first chunk', async () => {
  const { roundId } = paid;
  const { pocket } = (await casino.sql('SELECT outcome FROM rounds WHERE id = $1', roundId))[0].outcome;
  const [{ position, selection }] = await casino.sql(
    `SELECT position, selection FROM bets WHERE round_id = $1 AND status = 'LOST' ORDER BY position DESC LIMIT 1`,
    roundId,
  );
  const setSelection = (text) =>
    casino.sql(`BEGIN; SET LOCAL session_replication_role = replica;
      UPDATE bets SET selection = '${text}' WHERE round_id = '${roundId}' AND position = ${position}; COMMIT`);
  await setSelection(roulette.parseSelection(`number ${pocket}`));
  const { findings } = await runAudit(casino.database).finally(() => setSelection(selection));
  expect(findings.flatMap(({ rows }) => rows)).toEqual([`bet ${roundId}.${position} is LOST with 0, not WON with 36`]);
});

it('compacts its ledger entries in batches, to the same sums', async () => {
  const sumEntries = (tx) =>
    tx.query(
      sql(`SELECT player_id, sum(available_delta) AS available, sum(coalesce(compacted_count, 1)) AS entry_count
        FROM ledger_entries GROUP BY 1 ORDER BY 1`),
    );
  const rollback = new Error('rollback');
  const compacting = casino.database.transaction(async (tx) => {
    const expected = await sumEntries(tx);
    await compactLedgerEntries(tx, [paid.roundId]);
    expect(await sumEntries(tx)).toEqual(expected);
    const kinds = await tx.query(sql(`SELECT kind FROM ledger_entries WHERE counterparty = 'house'`));
    expect(kinds).toEqual(Array(3).fill({ kind: 'CARRIED_FORWARD' }));
    throw rollback;
  });
  await expect(compacting).rejects.toBe(rollback);
});

it('leaves a void that fails after its first chunk for a worker to complete', async () => {
  const { room, roundId, players } = await openLargeRound();
  const release = await casino.lockWallet(players[2]);
  await expect(
    new DrawRoundHost(casino.database, createActivities())
      .voidRound({ id: roundId }, TEST_AUDIT_CONTEXT)
      .finally(release),
  ).rejects.toThrow('a worker will refund');

  expect(await countOpenBets(roundId)).toBe(597);
  await expectAuditToPass();
  expect(await players[1].roulette({ room })).toMatchObject({ code: 'BETTING_CLOSED' });
  // Skips the reconciler's grace period. The betting deadline, which the scheduled task had before the void, stays in the future.
  await casino.sql(`UPDATE scheduled_tasks SET due_at = due_at - interval '1 min' WHERE subject_id = $1`, roundId);
  await casino.startWorker();
  await waitUntil(async () => (await players[0].getRouletteTable(room)).phase === 'IDLE');
  for (const player of players) expect(await player.getWallet()).toEqual({ available: 11_000, reserved: 0 });
});
