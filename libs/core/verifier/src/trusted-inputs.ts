import { z } from 'zod';
import type { Game } from '#core/games';
import { toCanonicalJson } from './check.js';
import type { Receipt } from './receipt.js';

export interface RuleDifference {
  readonly path: string;
  readonly value: unknown;
  readonly defaultValue: unknown;
}

/** The inputs that verification cannot check. A forger who changes them can make the rest consistent. */
export interface TrustedInputs extends Pick<
  Receipt,
  'commitment' | 'serverSeed' | 'clientSeed' | 'nonce' | 'rulesVersion'
> {
  /** As applied: a setting that the receipt omits has its default. */
  readonly rules: unknown;
  readonly ruleDifferences: readonly RuleDifference[];
}

export const TRUST_ADVICE =
  'Compare the commitment, client seed and nonce with your own records, and the rules with those of the room.';

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function listDifferences(value: unknown, defaultValue: unknown, path: readonly PropertyKey[]): RuleDifference[] {
  if (isContainer(value) && isContainer(defaultValue)) {
    return Object.keys({ ...defaultValue, ...value }).flatMap((key) =>
      listDifferences(value[key], defaultValue[key], [...path, Array.isArray(value) ? Number(key) : key]),
    );
  }
  if (value === defaultValue) return [];
  return [{ path: z.core.toDotPath([...path]), value: value ?? null, defaultValue: defaultValue ?? null }];
}

export function getTrustedInputs(game: Game, receipt: Receipt, rules: unknown): TrustedInputs {
  const { commitment, serverSeed, clientSeed, nonce, rulesVersion } = receipt;
  const ruleDifferences = listDifferences(rules, game.rulesSchema.parse({}), []);
  return { commitment, serverSeed, clientSeed, nonce, rulesVersion, rules, ruleDifferences };
}

/** Terminals and pages collapse spaces and hide format characters, and each of them changes the draws. */
const formatSeed = (seed: string): string =>
  JSON.stringify(seed).replace(/ (?= )|[^\S ]|\p{Cf}/gu, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );

export function formatTrustedInputs(trusted: TrustedInputs): [label: string, value: string][] {
  const { commitment, serverSeed, clientSeed, nonce, rulesVersion, rules, ruleDifferences } = trusted;
  return [
    ['Commitment', commitment],
    ['Server seed', serverSeed ?? 'not revealed yet'],
    ['Client seed', clientSeed === null ? 'not fixed yet' : formatSeed(clientSeed)],
    ['Nonce', String(nonce)],
    [`Rules, version ${rulesVersion}${ruleDifferences.length === 0 ? ' (the defaults)' : ''}`, toCanonicalJson(rules)],
  ];
}

export function formatRuleDifference({ path, value, defaultValue }: RuleDifference): string {
  return `${path} is ${toCanonicalJson(value)} (default: ${toCanonicalJson(defaultValue)})`;
}
