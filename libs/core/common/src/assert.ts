/** For conditions that only a bug can break. Anything that a user can cause is a Refusal. */
export function assert(condition: unknown, expectation: string): asserts condition {
  if (!condition) throw new Error(`Assertion failed: ${expectation}`);
}

export function assertDefined<T>(value: T | null | undefined, description: string | (() => string)): T {
  if (value === null || value === undefined)
    throw new Error(`Missing ${typeof description === 'string' ? description : description()}`);
  return value;
}
