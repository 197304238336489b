import { beforeAll } from '@jest/globals';
import { useSharedCasino } from '../support/casino.js';

const STRICT_LIMITS = {
  CROUPIER_TRUSTED_PROXIES: 'loopback',
  CROUPIER_REQUESTS_PER_SECOND: '10',
  CROUPIER_SIGN_INS_PER_HOUR: '3',
  CROUPIER_SOCKETS_PER_LOGIN: '2',
  CROUPIER_SOCKETS_PER_ADDRESS: '3',
  CROUPIER_SUBSCRIPTIONS_PER_LOGIN: '4',
  CROUPIER_SUBSCRIPTIONS_PER_ADDRESS: '5',
  CROUPIER_SOCKET_PING_MS: '2000',
};

/** Two APIs with a capped heap: `casino.api` has the default limits, and `strictApi` has low ones. */
export function useLimitedApis() {
  const casino = useSharedCasino({
    worker: false,
    env: { NODE_OPTIONS: '--max-old-space-size=192', CROUPIER_REQUESTS_PER_SECOND: '', CROUPIER_GUEST_CHIPS: '100000' },
  });
  const strictApi = {};
  beforeAll(async () => Object.assign(strictApi, await casino.startApi(STRICT_LIMITS)));
  return { casino, strictApi };
}
