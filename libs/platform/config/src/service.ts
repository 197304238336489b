import { setFlagsFromString } from 'node:v8';
import type { LoggerService } from '@nestjs/common';
import closeWithGrace from 'close-with-grace';
import { assertKnownSettings, SettingsError } from './environment/index.js';
import { configureLogger, logger } from './logger.js';

const SHUTDOWN_TIMEOUT_MS = 10_000;
/** On a machine with memory to spare, V8 lets garbage grow to three times the live heap. */
const HEAP_GROWTH_PERCENT = 75;

export const nestLogger: LoggerService = {
  log: (message: unknown) => logger.debug(message),
  warn: (message: unknown) => logger.warn(message),
  error: (message: unknown) => logger.error(message),
};

/** Runs a long-lived process. `start` resolves when it is ready, with the function that stops it. */
export async function runService(name: string, start: () => Promise<() => Promise<void>>): Promise<void> {
  // Otherwise graphql checks every value for having come from a second copy of itself.
  process.env.NODE_ENV ??= 'production';
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  const stop = await Promise.try(assertKnownSettings)
    .then(() => configureLogger())
    .then(start)
    .catch((error: unknown) => {
      if (error instanceof SettingsError) logger.fatal(error.message);
      else logger.fatal({ err: error }, `The ${name} could not start`);
      process.exit(1);
    });
  const graceful = closeWithGrace({ delay: SHUTDOWN_TIMEOUT_MS }, async ({ err }) => {
    if (err) logger.fatal({ err }, `The ${name} failed`);
    await stop();
  });
  // A launcher that is killed outright cannot stop its children, but its channel closes.
  process.once('disconnect', () => graceful.close());
  if (process.send && !process.connected) graceful.close();
  else process.send?.('ready');
  logger.info(`The ${name} is ready`);
}
