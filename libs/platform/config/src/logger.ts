import { type Logger, pino } from 'pino';
import { z } from 'zod';
import { loadSettings } from './load.js';

const schema = z.object({
  CROUPIER_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent']))
    .default('info'),
});

/** Only these parts of an error are logged: a database error also carries row values, which can hold seeds. */
function serializeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause } = error;
  return { name, message, stack, cause: cause === undefined ? undefined : serializeError(cause) };
}

// Standard error may be a file on a full disk. Node keeps it open after a failed write, so logging resumes.
process.stderr.on('error', () => undefined);

export const logger: Logger = pino({ serializers: { err: serializeError } }, process.stderr);

/** Applies CROUPIER_LOG_LEVEL. Until then the level is `info`. */
export function configureLogger(): void {
  logger.level = loadSettings(schema).CROUPIER_LOG_LEVEL;
}
