/** Unlike Promise.all, waits for every promise to settle, and throws one error that lists every failure. */
export async function awaitAllOrThrow<T extends Promise<unknown>[] | []>(
  starts: T,
): Promise<{ [K in keyof T]: Awaited<T[K]> }> {
  const outcomes = await Promise.allSettled<unknown>(starts);
  const failures = outcomes.flatMap((outcome): unknown[] => (outcome.status === 'rejected' ? [outcome.reason] : []));
  if (failures.length === 0) return Promise.all(starts);
  const messages = failures.map((failure) => (failure instanceof Error ? failure.message : String(failure)));
  throw new AggregateError(failures, [...new Set(messages)].join('\n'));
}
