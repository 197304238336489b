import { createContext, Script } from 'node:vm';
import { beforeAll, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { assertDefined, Refusal } from '#core/common';
import { GAMES } from '#core/games';
import { verifyReceipt } from '#core/verifier';
import { useSharedCasino } from '../support/casino.js';
import { expectToVerify, joinTable, openTable } from '../support/tables.js';
import { waitUntil } from '../support/wait.js';

const SEED = 20_270_104;
/** Many times what any of these needs. Unlike a test's own time-out, it interrupts a loop. */
const VERIFY_TIMEOUT_MS = 10_000;

const EDGE_CASE_VALUES = [
  ...[undefined, null, true, false, [], {}, [[]], '', '\0', '🎲', '__proto__', 'toString', 'f'.repeat(64)],
  ...[0, -1, 1, 2, 7, 0.5, 1e9, 2 ** 32, Number.MAX_SAFE_INTEGER, 1e308],
  ...['VOIDED', 'REFUNDED', 'EMPTY', 'OPEN', { kind: 'timeout' }, { kind: 'unseen_bet' }, { kind: 'leave', seat: 3 }],
];

const context = createContext();
const script = new Script('verify()');

/** The verdict, or the refusal's message. Anything else that is thrown fails the test. */
function verifyWithTimeout(receipt) {
  try {
    context.verify = () => verifyReceipt(receipt).verdict;
    return script.runInContext(context, { timeout: VERIFY_TIMEOUT_MS });
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Every nested property of a value, as its parent and key. */
const listProperties = (parent) =>
  Object.entries(parent).flatMap(([key, part]) => [
    { parent, key },
    ...(part && typeof part === 'object' ? listProperties(part) : []),
  ]);

const cloneJson = (value) => value && JSON.parse(JSON.stringify(value));

async function playEveryGame(casino) {
  const room = await casino.createRoom({
    ...{ coin: {}, slots: { pace: null }, roulette: { pace: null } },
    ...{ blackjack: {}, craps: {}, video_poker: {}, holdem: { dealWindowMs: 50 } },
  });
  const getReceipt = async (player, { id }) => {
    await waitUntil(async () => (await player.rotate()).revealed);
    return player.getReceipt(id);
  };
  const playDrawGame = async (bet) => {
    const player = await casino.createGuest();
    return getReceipt(player, await player[bet]({ room }));
  };
  const playTableGame = async (game, play) => {
    const seat = await openTable(casino, game, { room });
    await play(seat);
    await seat.leave();
    return getReceipt(seat.player, (await seat.player.request('{ bets { items { id } } }')).items[0]);
  };
  const holdem = async () => {
    const seat = await openTable(casino, 'Holdem', { room, buyIn: 100 });
    const other = await joinTable(casino, seat, { buyIn: 100 });
    await seat.waitForView(({ play }) => play.phase === 'PREFLOP');
    await other.leave();
    await seat.leave();
    await seat.waitForView(({ mySeat }) => mySeat === null);
    const { receipt } = (await seat.player.request('{ holdemHands { items { receipt } } }')).items[0];
    // A hand's seed stays sealed for a while.
    const [{ server_seed }] = await casino.sql(
      'SELECT server_seed FROM rounds JOIN seeds ON seeds.id = seed_id WHERE rounds.id = $1',
      receipt.roundId,
    );
    return { ...receipt, serverSeed: server_seed };
  };
  return Promise.all([
    ...['flip', 'spin', 'roulette'].map(playDrawGame),
    playTableGame('Blackjack', (seat) => seat.dealUntil('HIT').then(() => seat.play('HIT'))),
    playTableGame('Craps', (seat) => seat.rollToAPoint().then(() => seat.bet({ selection: 'place 6', stake: 12 }))),
    playTableGame('VideoPoker', (seat) => seat.bet()),
    holdem(),
  ]);
}

const casino = useSharedCasino();

let receipts;
const getReceipt = (game) =>
  assertDefined(
    receipts.find((receipt) => receipt.game === game),
    `a receipt of ${game} from playEveryGame`,
  );

beforeAll(async () => {
  receipts = await playEveryGame(casino);
  receipts.forEach(expectToVerify);
});

it.each(GAMES.map(({ id }) => id))('gives a damaged receipt of %s a verdict or a refusal', async (game) => {
  const anyEdit = fc.record({
    position: fc.nat(),
    editKind: fc.constantFrom('odd', 'odd', 'borrowed', 'repeated'),
    choice: fc.nat(),
  });
  const donors = receipts.flatMap(listProperties);
  const seen = new Set();
  const property = fc.property(fc.noBias(fc.array(anyEdit, { minLength: 1, maxLength: 3 })), (edits) => {
    const receipt = cloneJson(getReceipt(game));
    for (const { position, editKind, choice } of edits) {
      // Most of a receipt is its outcome, which is only compared.
      const properties = listProperties({
        ...receipt,
        outcome: null,
        play: receipt.play && { ...receipt.play, ownView: null },
      });
      const { parent: found, key } = properties[position % properties.length];
      const parent = 'format' in found ? receipt : found;
      const alike = donors.filter((donor) => donor.key === key);
      const donor = alike[choice % alike.length];
      if (editKind === 'repeated' && Array.isArray(parent)) parent.push(cloneJson(parent[key]));
      else if (editKind === 'borrowed' && donor) parent[key] = cloneJson(donor.parent[key]);
      else parent[key] = cloneJson(EDGE_CASE_VALUES[choice % EDGE_CASE_VALUES.length]);
    }
    seen.add(verifyWithTimeout(receipt));
  });
  // The receipts differ on every run, and only about one in forty edits of a slot spin's gets as far as FAILED.
  await fc.assert(property, { seed: SEED, numRuns: 1_000 });
  expect(seen).toContain('FAILED');
});

it('gives a verdict or a refusal with any one number at its highest', () => {
  for (const receipt of receipts.map(cloneJson)) {
    for (const { parent, key } of listProperties(receipt).filter(
      (position) => typeof position.parent[position.key] === 'number',
    )) {
      const original = parent[key];
      parent[key] = Number.MAX_SAFE_INTEGER;
      const verdict = verifyWithTimeout(receipt);
      if (key === 'stake' || key === 'returned') expect(verdict).not.toBe('VERIFIED');
      parent[key] = original;
    }
  }
});

it('refuses any other JSON', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (value) => void expect(verifyWithTimeout(value)).toMatch(/^receipt/)),
    { seed: SEED },
  );
});

it('refuses a receipt that is crafted to be slow or deep', () => {
  const craps = getReceipt('craps');
  const withActions = (receipt, count, createAction) => ({
    ...receipt,
    play: {
      ...receipt.play,
      setup: { isPrivate: false, stacks: [] },
      actions: Array.from({ length: count }, createAction),
    },
  });
  const bet = (seat, move) => ({ kind: 'move', seat, move: { type: 'bet', stake: 10, ...move } });
  const rolling = withActions(craps, 20_000, (_, n) => ({ kind: n % 2 ? 'timeout' : 'unseen_bet' }));
  const deep = JSON.parse('['.repeat(100_000) + ']'.repeat(100_000));

  expect(verifyWithTimeout({ ...rolling, clientSeed: 'x'.repeat(5_000_000) })).toMatch(/^receipt.clientSeed/);
  expect(verifyWithTimeout(withActions(craps, 20_000, (_, seat) => bet(seat, { selection: 'pass' })))).toMatch(/seat/);
  expect(verifyWithTimeout(withActions(getReceipt('blackjack'), 20_000, (_, seat) => bet(seat, {})))).toMatch(/seat/);
  expect(verifyWithTimeout(withActions(craps, 20_001, () => ({ kind: 'timeout' })))).toMatch(/^receipt.play.actions/);
  expect(verifyWithTimeout({ ...craps, outcome: deep })).toMatch(/nested at most 32 deep$/);
  expect(verifyWithTimeout(rolling)).toBe('FAILED');
  expect(verifyWithTimeout(withActions(craps, 20_000, (_, n) => bet(n % 20, { selection: 'field' })))).toBe('FAILED');
});
