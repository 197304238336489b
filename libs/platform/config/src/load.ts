import { z } from 'zod';
import { integerTextSchema } from '#core/common';
import { SettingsError } from './environment/index.js';

/** Parses `environment` with `schema`. The SettingsError lists every invalid variable. */
export function loadSettings<T>(schema: z.ZodType<T>, environment: NodeJS.ProcessEnv = process.env): T {
  // Compose passes an unset variable on as an empty one.
  const nonEmptyEntries = Object.entries(environment).filter(([, value]) => value !== '');
  const values = Object.fromEntries(nonEmptyEntries);
  const parsed = schema
    .superRefine((settings, context) => rejectAmbiguousIntegers(settings, values, context))
    .safeParse(values);
  if (parsed.success) return parsed.data;
  throw new SettingsError(`Invalid settings:\n${z.prettifyError(parsed.error)}`);
}

/** Coercion reads `10.000`, which means ten thousand in many locales, as the integer 10. */
function rejectAmbiguousIntegers(settings: unknown, values: NodeJS.ProcessEnv, context: z.RefinementCtx): void {
  for (const [name, value] of Object.entries(settings ?? {})) {
    const text = values[name];
    if (text === undefined || !Number.isInteger(value) || integerTextSchema.safeParse(text).success) continue;
    context.addIssue({ code: 'custom', path: [name], message: `must be written in digits only, not as "${text}"` });
  }
}

export { SettingsError };

export const portSetting = z.coerce.number().int().min(1).max(65_535);

export const positiveIntegerSetting = z.coerce.number().int().min(1);

export const booleanSetting = z.string().trim().pipe(z.stringbool());

export const listSetting = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

export const originSetting = z
  .url({ protocol: /^https?$/, error: 'must be origins such as https://casino.example' })
  .transform((url) => new URL(url).origin);
