import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { verifyReceipt } from '#core/verifier';
import { runConcurrently, waitUntil } from '../support/wait.js';
import { useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

it('settles a flip, a spin and several roulette selections in the response, each on the next nonce', async () => {
  const player = await casino.createGuest();
  const listTasks = () => casino.sql('SELECT subject_id FROM scheduled_tasks ORDER BY 1');
  const tasksBefore = await listTasks();
  const flip = await player.flip({ side: 'TAILS' });
  const spin = await player.spin({ room: 'express' });
  const wagers = ['red', 'black', 'number 0'].map((selection) => ({ selection, stake: 5 }));
  const { bets, totals } = await player.rouletteBets({ room: 'express', bets: wagers });

  expect(flip).toMatchObject(
    flip.round.outcome.side === 'TAILS' ? { status: 'WON', returned: 20 } : { status: 'LOST', returned: 0 },
  );
  expect([flip, spin, ...bets].map(({ round }) => round.nonce)).toEqual([0, 1, 2, 2, 2]);
  expect(totals).toMatchObject({ wagered: 15, paidBack: bets[0].round.outcome.pocket === 0 ? 180 : 10 });
  const available = 980 + flip.returned + spin.returned + totals.net;
  expect(await player.getWallet()).toEqual({ available, reserved: 0 });
  expect(await listTasks()).toEqual(tasksBefore);

  await player.rotate();
  for (const { id } of [flip, spin, bets[0]])
    expect(verifyReceipt(await player.getReceipt(id)).verdict).toBe('VERIFIED');
});

it('stores any request id as it came, beside others in one transaction', async () => {
  const fragment = fc.constantFrom('"', '\\', ',', '{', '}', ' ', 'NULL', "'", '$1', '$&', 'é', '🎲');
  const ids = fc.uniqueArray(fc.string({ unit: fragment, minLength: 1, maxLength: 5 }), { minLength: 1 });
  const preservesRequestIds = fc.property(ids, async (requestIds) => {
    const player = await casino.createGuest();
    const placed = await Promise.all(requestIds.map((requestId) => player.flip({ requestId })));
    expect(placed.map(({ requestId }) => requestId)).toEqual(requestIds);
    expect(await Promise.all(requestIds.map((requestId) => player.flip({ requestId })))).toEqual(placed);
  });
  await fc.assert(preservesRequestIds, { seed: 3, numRuns: 20 });
});

it('needs the whole stake in hand, whatever the bets would return', async () => {
  const bets = Array.from({ length: 11 }, (_, n) => ({ selection: n % 2 ? 'red' : 'black', stake: 100 }));
  const response = await (await casino.createGuest()).rouletteBets({ room: 'express', bets });
  expect(response).toMatchObject({ code: 'INSUFFICIENT_CHIPS' });
});

it('rotates to the seed that was already committed, and only with a fresh client seed', async () => {
  const player = await casino.createGuest();
  const { seedPair } = await player.request('{ me { seedPair { commitment nextCommitment clientSeedByHouse } } }');
  expect(seedPair.clientSeedByHouse).toBe(true);
  await player.flip({ expectedCommitment: seedPair.commitment });

  expect(await player.rotate('mine', seedPair.commitment)).toMatchObject({ code: 'COMMITMENT_CHANGED' });
  const { revealed, active } = await player.rotate('mine', seedPair.nextCommitment);
  expect(revealed).toMatchObject({ commitment: seedPair.commitment, roundsPlayed: 1 });
  expect(active).toMatchObject({ commitment: seedPair.nextCommitment, nextNonce: 0 });
  expect(await player.rotate('mine')).toMatchObject({ code: 'INVALID_INPUT' });
  expect(await player.flip({ expectedCommitment: seedPair.commitment })).toMatchObject({
    code: 'COMMITMENT_CHANGED',
  });
  expect((await player.flip()).round).toMatchObject({ clientSeed: 'mine', nonce: 0, serverSeed: null });
  expect((await player.request('{ revealedSeeds { items { serverSeed } } }')).items).toEqual([
    { serverSeed: revealed.serverSeed },
  ]);
});

it('never draws from a seed that a racing rotation has revealed', async () => {
  const player = await casino.createGuest();
  const responses = await runConcurrently(60, (n) => (n % 6 ? player.flip({ stake: 1 }) : player.rotate()));
  const bets = responses.filter(({ round }) => round);
  for (const { commitment, roundsPlayed } of responses.flatMap(({ revealed }) => revealed ?? [])) {
    expect(bets.filter(({ round }) => round.commitment === commitment)).toHaveLength(roundsPlayed);
  }
  expect(bets.map(({ round }) => round.serverSeed)).toEqual(Array(50).fill(null));
});

describe('bets that share a transaction', () => {
  const ADVISORY_LOCK_ID = 7;
  /** Runs the action, inside the bets' own transaction, for bets with this request id. */
  async function createBetTrigger(requestId, action, timing = '') {
    await casino.sql(`
      CREATE FUNCTION ${requestId}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${action}; RETURN NULL; END $$;
      CREATE CONSTRAINT TRIGGER ${requestId} AFTER INSERT ON bets ${timing} FOR EACH ROW
        WHEN (NEW.request_id = '${requestId}') EXECUTE FUNCTION ${requestId}()`);
  }
  const waitForLockWaiter = () =>
    waitUntil(
      async () =>
        (
          await casino.sql(
            `SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = ${ADVISORY_LOCK_ID} AND NOT granted`,
          )
        )[0],
    );
  const holdAdvisoryLock = () => casino.holdLock(`SELECT pg_advisory_xact_lock(${ADVISORY_LOCK_ID})`);

  it('send no response before their commit', async () => {
    await createBetTrigger(
      'at_commit',
      `PERFORM pg_advisory_xact_lock(${ADVISORY_LOCK_ID})`,
      'DEFERRABLE INITIALLY DEFERRED',
    );
    const player = await casino.createGuest();
    const releaseLock = await holdAdvisoryLock();
    let hasResponded = false;
    const flipping = player.flip({ requestId: 'at_commit' }).finally(() => (hasResponded = true));
    await waitForLockWaiter();
    expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
    expect(hasResponded).toBe(false);
    await releaseLock();
    expect((await flipping).round.status).toBe('SETTLED');
  });

  it('respond with a retryable error, not a refusal, when the outcome of the commit is unknown', async () => {
    await createBetTrigger(
      'cut_off',
      `PERFORM pg_advisory_xact_lock(${ADVISORY_LOCK_ID})`,
      'DEFERRABLE INITIALLY DEFERRED',
    );
    const player = await casino.createGuest();
    const releaseLock = await holdAdvisoryLock();
    const flipping = player.flip({ requestId: 'cut_off' }).catch((error) => error);
    await waitForLockWaiter();
    await casino.sql(
      `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objid = ${ADVISORY_LOCK_ID} AND NOT granted`,
    );
    expect(await flipping).toMatchObject({ name: 'ApiError', code: 'RETRY' });
    await releaseLock();
    expect((await player.flip({ requestId: 'cut_off' })).round.nonce).toBe(0);
  });

  it("are not failed by one bet's refusal or error", async () => {
    await createBetTrigger('poison', `RAISE EXCEPTION 'secret detail'`);
    await createBetTrigger('slow', 'PERFORM pg_sleep(1)');
    const players = await runConcurrently(20, () => casino.createGuest());
    const inputs = { 0: { requestId: 'slow' }, 7: { requestId: 'poison' }, 12: { stake: 0 } };
    const responses = await runConcurrently(20, (n) => players[n].flip(inputs[n]).catch((error) => error));

    expect(responses[7]).toMatchObject({ code: 'RETRY', message: expect.not.stringContaining('secret') });
    expect(responses[12]).toMatchObject({ code: 'STAKE_OUT_OF_RANGE' });
    expect(responses.filter(({ round }) => round)).toHaveLength(18);
    expect(await players[7].getWallet()).toEqual({ available: 1_000, reserved: 0 });
    const [{ transactions }] = await casino.sql(
      'SELECT count(DISTINCT xmin::text)::int AS transactions FROM bets WHERE player_id = ANY($1)',
      players.map(({ id }) => id),
    );
    expect(transactions).toBeLessThan(18);
  });

  it('are not stalled by a locked wallet, whose own bet goes through once it is free', async () => {
    const [lockedPlayer, otherPlayer] = await runConcurrently(2, () => casino.createGuest());
    const release = await casino.lockWallet(lockedPlayer);
    let hasResponded = false;
    const waiting = lockedPlayer.flip().finally(() => (hasResponded = true));
    for (let count = 0; count < 5; count++) expect((await otherPlayer.flip()).round.nonce).toBe(count);
    expect(hasResponded).toBe(false);
    await release();
    expect((await waiting).round.nonce).toBe(0);
  });

  it('get BUSY past the limit of the queue, or after waiting too long', async () => {
    const api = await casino.startApi({ CROUPIER_MAX_WAITING_REQUESTS: '5' });
    const player = await casino.createGuest();
    const client = casino.createClient(player.token, api);
    const release = await casino.lockWallet(player);
    const responses = await runConcurrently(12, () => client.flip());
    await release();

    expect(responses.map(({ code }) => code)).toEqual(Array(12).fill('BUSY'));
    expect(responses.filter(({ message }) => message.includes('Too many'))).toHaveLength(7);
    expect((await client.flip()).round.nonce).toBe(0);
  });
});

it('survives connections that are terminated just as they are opened', async () => {
  const player = await casino.createGuest();
  let isTerminating = true;
  const playing = runConcurrently(16, async () => {
    while (isTerminating) await Promise.allSettled([player.flip({ stake: 1 }), player.getWallet()]);
  });
  for (let attempt = 0; attempt < 150; attempt++) {
    await casino.sql(`SELECT pg_terminate_backend(pid), pg_sleep(0.002) FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = 'croupier'`);
    await sleep(attempt % 25);
  }
  isTerminating = false;
  await playing;
  await waitUntil(async () => (await player.flip({ stake: 1 }).catch(() => ({}))).round);
  expect(casino.logs.filter((line) => line.includes('The API failed'))).toEqual([]);
});
