/** A program that could be neither found nor installed. The message says how to get it. */
export class MissingProgramError extends Error {
  constructor(program: string, failures: Record<string, unknown>, remedies: string[]) {
    const reasons = Object.entries(failures).map(
      ([source, error]) => `${source}: ${(error instanceof Error ? error.message : String(error)).trim()}`,
    );
    super([`${program} is missing, and could not be fetched.`, ...reasons, ...remedies].join('\n  '));
  }
}
