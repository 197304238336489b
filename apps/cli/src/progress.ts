const REPORT_INTERVAL_MS = 2_000;

/** Prints progress to standard error, at most once per REPORT_INTERVAL_MS and not before the first has passed. */
export function createProgressReporter(): (step: string) => void {
  let reportedAt = performance.now();
  return (step) => {
    if (performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
    reportedAt = performance.now();
    console.error(`${step}...`);
  };
}
