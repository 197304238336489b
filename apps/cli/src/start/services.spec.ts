import { afterEach, expect, jest, test } from '@jest/globals';
import { createServiceEnvironment } from './services.js';

afterEach(() => jest.restoreAllMocks());

test.each([
  [{}, 'local'],
  [{ CROUPIER_GUESTS: 'true' }, 'true'],
  [{ CROUPIER_GUESTS: 'false' }, 'false'],
  [{ CROUPIER_PUBLIC_URL: 'https://casino.example' }, undefined],
  [{ CROUPIER_CASHIER: 'true' }, undefined],
  [{ CROUPIER_CASHIER: 'true', CROUPIER_GUESTS: 'true' }, 'true'],
])('with the settings %j, the launcher passes on guests as %s', (settings, guests) => {
  jest.replaceProperty(process, 'env', settings);
  expect(createServiceEnvironment({}).CROUPIER_GUESTS).toBe(guests);
});
