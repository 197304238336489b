import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { z } from 'zod';
import { SETTING_NAMES } from '#platform/config/environment';
import { positiveIntegerSetting, loadSettings } from '#platform/config';

const NAME = '(?:CROUPIER|TEMPORAL|DATABASE)_[A-Z_]+';
/** A key of a settings schema, or a read straight from the environment. */
const READ = new RegExp(`\\b(${NAME})(?=:\\s)|process\\.env\\.(${NAME})\\b(?! = )`, 'g');

it('lists on one page exactly the settings that the code reads', () => {
  const read = ['apps', 'libs']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => /(?<!\.spec|\.fixture)\.ts$/.test(path))
    .flatMap((path) => [...readFileSync(path, 'utf8').matchAll(READ)].map(([, key, direct]) => key ?? direct))
    .filter((name) => name !== 'TEMPORAL_VERSION_CHECK_DISABLED');
  const rows = readFileSync('docs/settings.md', 'utf8').matchAll(new RegExp(`^\\| \`(${NAME})\``, 'gm'));
  expect([...rows].map(([, name]) => name).sort()).toEqual([...new Set(read)].sort());
  expect(SETTING_NAMES).toEqual([...new Set(read)].filter((name) => name.startsWith('CROUPIER_')).sort());
});

it.each(['10.000', '1e3', '0x10'])('refuses an integer setting that is written as %s', (text) => {
  const schema = z.object({ CROUPIER_MAX_DEPOSIT: positiveIntegerSetting });
  expect(() => loadSettings(schema, { CROUPIER_MAX_DEPOSIT: text })).toThrow(/digits only[^]*CROUPIER_MAX_DEPOSIT/);
  expect(loadSettings(schema, { CROUPIER_MAX_DEPOSIT: ' 10000 ' })).toEqual({ CROUPIER_MAX_DEPOSIT: 10_000 });
});
