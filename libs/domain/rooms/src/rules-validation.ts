import parseDuration from 'parse-duration';
import { z } from 'zod';
import { checkPlainData, quoteText } from '#core/common';
import { MIN_STORED_WINDOW_MS } from '#core/games';
import { positiveIntegerSetting, loadSettings } from '#platform/config';
import { type RoomRules, roomRulesSchema } from './room-rules.js';

type Path = readonly PropertyKey[];

export interface RulesIssue {
  readonly path: Path;
  readonly message: string;
}

export type RulesValidation =
  | { readonly rules: RoomRules; readonly issues?: undefined }
  | { readonly rules?: undefined; readonly issues: readonly RulesIssue[] };

const settingsSchema = z.object({
  CROUPIER_MIN_WINDOW_MS: positiveIntegerSetting.pipe(z.int().min(MIN_STORED_WINDOW_MS)).default(1_000),
});

const DURATION_UNIT = 'ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?';
/**
 * `parse-duration` skips what it does not understand, so only this grammar reaches it. Excluded as ambiguous: a
 * number without a unit, three decimals (`1.000s`), commas, `1:30`, upper-case `M`, months and years.
 */
const DURATION = new RegExp(String.raw`^(\d{1,11}(\.\d{1,2})? ?(${DURATION_UNIT}) ?){1,5}$`);

export const loadMinWindowMs = (environment = process.env): number =>
  loadSettings(settingsSchema, environment).CROUPIER_MIN_WINDOW_MS;

/** Copies `value`, with `convert` applied to every setting whose key ends in `Ms`. */
function mapDurations(value: unknown, convert: (duration: unknown, path: Path) => unknown, path: Path = []): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      key.endsWith('Ms') ? convert(child, [...path, key]) : mapDurations(child, convert, [...path, key]),
    ]),
  );
}

/**
 * Validates rules for publishing, and converts durations such as `45s` to milliseconds. Stored rules and receipts
 * are read with the schemas alone, so that `minWindowMs` never invalidates them.
 */
export function validateNewRules(input: unknown, minWindowMs: number): RulesValidation {
  checkPlainData(input, 'rules');
  const issues: RulesIssue[] = [];
  const converted = mapDurations(input, (duration, path) => {
    let durationMs = duration;
    if (typeof duration === 'string') {
      if (!DURATION.test(duration.trim())) {
        const message = `must be a number of milliseconds or a duration such as 45s, 1m 30s or 7d, not ${quoteText(duration)}`;
        issues.push({ path, message });
        return undefined;
      }
      // Removes floating-point error (1.1 * 3600000). A real fraction of a millisecond is left for the schema to refuse.
      durationMs = Number(parseDuration(duration)?.toFixed(3));
    }
    if (path[0] !== 'games' || typeof durationMs !== 'number' || durationMs >= minWindowMs) return durationMs;
    const hint = typeof duration === 'number' && duration > 0 ? `; for seconds, write ${duration}s` : '';
    issues.push({ path, message: `must be at least ${minWindowMs} ms, not ${durationMs} ms${hint}` });
    return undefined;
  });
  const { data: rules, error } = roomRulesSchema.safeParse(converted);
  return rules && issues.length === 0 ? { rules } : { issues: [...issues, ...(error?.issues ?? [])] };
}
