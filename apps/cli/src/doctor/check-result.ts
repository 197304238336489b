export interface CheckOutcome {
  /** Only `fail` makes the command fail. `skip` is for what is switched off, or cannot be checked yet. */
  readonly status: 'ok' | 'warn' | 'fail' | 'skip';
  readonly detail: string;
}

export interface CheckResult extends CheckOutcome {
  readonly check: string;
}

export const TIMEOUT_MS = 8_000;

const createOutcomeFactory =
  (status: CheckOutcome['status']) =>
  (detail: string): CheckOutcome => ({ status, detail });

export const ok = createOutcomeFactory('ok');
export const warn = createOutcomeFactory('warn');
export const fail = createOutcomeFactory('fail');
export const skip = createOutcomeFactory('skip');

/** The root cause is the most specific: `fetch failed` hides an expired certificate. */
function getRootCauseMessage(error: unknown): string {
  const { message, code, cause } = error as NodeJS.ErrnoException;
  return cause instanceof Error ? getRootCauseMessage(cause) : message || String(code);
}

/** Runs one check. If it throws, it has failed, and `advice` says where to look. */
export async function runCheck(
  check: string,
  advice: string,
  run: () => Promise<CheckOutcome> | CheckOutcome,
): Promise<CheckResult> {
  try {
    return { check, ...(await run()) };
  } catch (error) {
    return { check, ...fail(`${getRootCauseMessage(error).replace(/[.\s]+$/, '')}. ${advice}`) };
  }
}

export const skipChecks = (reason: string, ...checks: string[]): CheckResult[] =>
  checks.map((check) => ({ check, ...skip(reason) }));
