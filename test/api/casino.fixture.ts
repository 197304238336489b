import { useSharedCasino } from '../support/casino.js';

export const ALLOWED_ORIGIN = 'https://friend.example';

/** A casino with no worker, since nothing in this directory may depend on one. */
export const useApiCasino = (options?) =>
  useSharedCasino({
    worker: false,
    env: { CROUPIER_ALLOWED_ORIGINS: ` ${ALLOWED_ORIGIN}/ , https://other.example` },
    ...options,
  });
