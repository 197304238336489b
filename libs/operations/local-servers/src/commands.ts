import { existsSync } from 'node:fs';

// The package leaves the build scripts out.
const isCheckout = existsSync(new URL('../../../../../scripts/set-up.js', import.meta.url));

/** What the user types, for messages that suggest a command. */
export const CROUPIER_COMMAND = isCheckout ? 'npm run -s croupier --' : 'npx croupier';
export const START_COMMAND = isCheckout ? 'npm start' : 'npx croupier start';
