import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { assertKnownSettings } from './known-settings.js';
import { SettingsError } from './settings-error.js';

const SETTING_NAME = /\b(?:CROUPIER_\w+|TEMPORAL_\w+|DATABASE_URL)\b/i;
const PATH_SETTING_NAME = /^(?:CROUPIER|TEMPORAL)_\w+_(?:DIR|PATH)$/;

/** Values that `parseEnv` reads differently from a shell or Compose, by the text after the `=`. */
const AMBIGUOUS_VALUES = [
  { pattern: /^(?:"[^"]*|'[^']*|`[^`]*)$/, problem: 'has no closing quote' },
  { pattern: /^(?:"[^"]*"|'[^']*')\s*[^\s#]/, problem: 'has text after its closing quote' },
  { pattern: /^(?!["'#])\S*#/, problem: 'has a # in its value. Put the value in single quotes' },
  {
    pattern: /^(?:`|(?!')[^#]*\$[\w{(])/,
    problem: 'uses a substitution, which is not expanded. Write the value itself, in single quotes if it has a $',
  },
];

/**
 * Adds the variables of `.env` in the working directory, or of CROUPIER_ENV_FILE, to `process.env`. A variable that
 * already has a value keeps it. Throws if the result has an unknown setting.
 */
export async function loadEnvironmentFile(): Promise<void> {
  const path = findEnvironmentFile();
  if (path) await applyFile(path);
  assertKnownSettings();
}

async function applyFile(path: string): Promise<void> {
  const lines = await readLines(path);
  const variables = parseEnv(lines.join('\n'));
  const problems = lines.flatMap((line, index) => {
    const problem = findProblem(line, variables);
    return problem ? [`${path}, line ${index + 1}: ${problem}.`] : [];
  });
  if (problems.length > 0) throw new SettingsError(problems.join('\n'));

  for (const [name, value] of Object.entries(variables)) {
    if (!value || process.env[name]) continue;
    process.env[name] = PATH_SETTING_NAME.test(name) ? resolve(dirname(path), value) : value;
  }
}

function findEnvironmentFile(): string | undefined {
  if (process.env.CROUPIER_ENV_FILE) return resolve(process.env.INIT_CWD ?? '', process.env.CROUPIER_ENV_FILE);
  // A directory of that name is a Python virtual environment.
  return statSync('.env', { throwIfNoEntry: false })?.isDirectory() === false ? resolve('.env') : undefined;
}

async function readLines(path: string): Promise<string[]> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new SettingsError(`Cannot read the settings in ${path}: ${(error as Error).message}`, { cause: error });
  }
  if (bytes.length === 0) return [];
  const { decodeBuffer } = await import('encoding-sniffer');
  const text = decodeBuffer(bytes, { defaultEncoding: 'utf-8', maxBytes: 4 });
  if (text.includes('\0')) throw new SettingsError(`${path} contains NUL characters. Save it as UTF-8.`);
  return text.split(/\r\n?|\n/).map((line) => line.trim());
}

/** `parseEnv` skips what it cannot parse, which would leave a setting at its default. Values may be secret. */
function findProblem(line: string, variables: NodeJS.Dict<string>): string | undefined {
  if (line.startsWith('#')) return undefined;
  const [target = '', ...valueParts] = line.split('=');
  const name = SETTING_NAME.exec(target)?.[0];
  if (!name || process.env[name]) return undefined;
  if (!(name in parseEnv(line))) return `${name} must be written as ${name}=value`;
  if (!(name in variables)) return `${name} is inside a quoted value that starts on an earlier line`;
  const value = valueParts.join('=').trim();
  if (value.includes('\uFFFD')) return `${name} is not valid UTF-8. Save the file as UTF-8`;
  const ambiguity = AMBIGUOUS_VALUES.find(({ pattern }) => pattern.test(value));
  return ambiguity && `${name} ${ambiguity.problem}`;
}
