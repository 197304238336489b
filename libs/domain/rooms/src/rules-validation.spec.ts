import { expect, test } from '@jest/globals';
import { roomRulesSchema } from './room-rules.js';
import { loadMinWindowMs, validateNewRules } from './rules-validation.js';
import { DEFAULT_ROOMS } from './default-rooms.js';

const validateTimeout = (turnTimeoutMs) =>
  validateNewRules({ games: { holdem: { turnTimeoutMs } } }, loadMinWindowMs({}));

test.each([
  [1_000, 1_000],
  ['45s', 45_000],
  [' 45 seconds ', 45_000],
  ['1500ms', 1_500],
  ['1m 30s', 90_000],
  ['1.1h', 3_960_000],
  ['2 mins', 120_000],
  ['1d', 86_400_000],
])('a timeout of %j is %d ms', (duration, expected) => {
  expect(validateTimeout(duration).rules.games.holdem.turnTimeoutMs).toBe(expected);
});

test.each([
  999,
  0,
  -5,
  '999ms',
  '45',
  '45000',
  '1.000s',
  '1,5s',
  '1:30',
  '1m30',
  '5M',
  '1mo',
  '-5s',
  'about 5s',
  '1000.5ms',
  '2d',
  '',
  null,
])('a timeout of %j is refused with one issue', (duration) => {
  expect(validateTimeout(duration).issues).toMatchObject([{ path: ['games', 'holdem', 'turnTimeoutMs'] }]);
});

test('the minimum applies to every window and timeout of every game', () => {
  const { games } = roomRulesSchema.parse(DEFAULT_ROOMS[0].rules);
  let durationCount = 0;
  const shortened = JSON.parse(JSON.stringify({ games }), (key, value) =>
    key.endsWith('Ms') ? (durationCount++, 45) : value,
  );
  expect(durationCount).toBeGreaterThan(10);
  expect(validateNewRules(shortened, 1_000).issues).toHaveLength(durationCount);
  expect(validateNewRules(shortened, loadMinWindowMs({ CROUPIER_MIN_WINDOW_MS: '10' })).issues).toBeUndefined();
});

test('a cooldown takes a duration', () => {
  expect(validateNewRules({ entryGrant: { cooldownMs: '7d' } }, 1_000).rules.entryGrant.cooldownMs).toBe(604_800_000);
});
