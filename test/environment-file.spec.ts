import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { assertKnownSettings } from '#platform/config/environment';

const SETTINGS = "# Café\nCROUPIER_PUBLIC_URL=https://casino.example\n\nexport CROUPIER_TOKEN = 'a#$é' # secret\n";
const FIRST_LINE = 'CROUPIER_GUESTS=false\n';
let root;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'croupier-env-'));
});

afterAll(() => rm(root, { recursive: true, force: true }));

async function runNode(content, args, env = {}) {
  const cwd = await mkdtemp(join(root, 'project-'));
  await (content === undefined ? mkdir(join(cwd, '.env')) : writeFile(join(cwd, '.env'), content));
  return execa(process.execPath, args, { cwd, env, extendEnv: false, reject: false });
}

/** The CROUPIER_ variables after loading, or the error's message. */
async function loadFile(content, env) {
  const source = `
    const { loadEnvironmentFile } = await import(${JSON.stringify(resolve('dist/libs/platform/config/src/environment/index.js'))});
    const select = () => Object.fromEntries(Object.entries(process.env).filter(([name]) => /^CROUPIER_/.test(name)));
    console.log(JSON.stringify(await loadEnvironmentFile().then(select, (error) => error.message)));`;
  return JSON.parse((await runNode(content, ['--input-type=module', '--eval', source], env)).stdout);
}

describe('.env', () => {
  const windowsText = `\uFEFF${FIRST_LINE}${SETTINGS}`.replaceAll('\n', '\r\n');

  test.each([
    ['UTF-8', FIRST_LINE + SETTINGS],
    ['UTF-8 with a BOM and CRLF', windowsText],
    ['UTF-16LE', Buffer.from(windowsText, 'utf16le')],
    ['UTF-16BE', Buffer.from(windowsText, 'utf16le').swap16()],
  ])('is read as %s', async (_, content) => {
    expect(await loadFile(content)).toEqual({
      CROUPIER_GUESTS: 'false',
      CROUPIER_PUBLIC_URL: 'https://casino.example',
      CROUPIER_TOKEN: 'a#$é',
    });
  });

  test('yields to a variable that has a value, even where only a shell could read the line', async () => {
    const env = { CROUPIER_PORT: '5000', CROUPIER_GUESTS: '', CROUPIER_TOKEN: 'expanded' };
    const content = `${FIRST_LINE}CROUPIER_PORT=4010\nCROUPIER_TOKEN=$(cat token)`;
    expect(await loadFile(content, env)).toEqual({ ...env, CROUPIER_GUESTS: 'false' });
  });

  test('resolves a relative path against its own directory', async () => {
    const { CROUPIER_DATA_DIR } = await loadFile('CROUPIER_DATA_DIR=data', { INIT_CWD: '/elsewhere' });
    expect(CROUPIER_DATA_DIR).toMatch(/\/project-\w+\/data$/);
  });

  test('is skipped if it is a directory, and by the commands that tests run', async () => {
    expect(await loadFile(undefined)).toEqual({});
    const env = { CROUPIER_ENV_FILE: process.env.CROUPIER_ENV_FILE };
    expect(await loadFile(FIRST_LINE, env)).toEqual(env);
  });

  test('must exist if CROUPIER_ENV_FILE names it', async () => {
    expect(await loadFile('', { CROUPIER_ENV_FILE: 'absent.env' })).toMatch(/^Cannot read .*absent\.env/);
  });

  test.each([
    ['CROUPIER_GUESTS: false', 'line 1: CROUPIER_GUESTS must be written as CROUPIER_GUESTS=value'],
    ['set CROUPIER_GUESTS=false', 'line 1: CROUPIER_GUESTS must be written as'],
    ['OTHER="a\nCROUPIER_GUESTS=false\nLAST="b"', 'line 2: CROUPIER_GUESTS is inside a quoted value'],
    ['CROUPIER_TOKEN="secret', 'has no closing quote'],
    ['CROUPIER_TOKEN="secret"more', 'has text after its closing quote'],
    ['CROUPIER_TOKEN=secret#1', 'has a # in its value'],
    ['CROUPIER_PUBLIC_URL=https://${DOMAIN}', 'uses a substitution'],
    [Buffer.from('CROUPIER_TOKEN=sécret', 'latin1'), 'is not valid UTF-8'],
    [Buffer.from(FIRST_LINE, 'utf16le'), 'contains NUL characters'],
  ])('is refused rather than misread (case %#)', async (content, expected) => {
    const message = await loadFile(content);
    expect(message).toContain(expected);
    expect(message).not.toContain('secret');
  });

  test('reaches a command, including the settings that are read on import', async () => {
    const { stderr } = await runNode('CROUPIER_LOG_LEVEL=loud', [resolve('dist/apps/cli/src/main.js'), 'migrate']);
    expect(stderr).toMatch(/Invalid settings[^]*CROUPIER_LOG_LEVEL/);
  });
});

describe('an unknown variable', () => {
  test.each([
    ['CROUPIER_GEUSTS', 'CROUPIER_GUESTS'],
    ['CROUPEIR_PUBLIC_URL', 'CROUPIER_PUBLIC_URL'],
    ['croupier_guests', 'CROUPIER_GUESTS'],
    ['CROUPIER_CLIENT_SECRET', 'CROUPIER_DISCORD_CLIENT_SECRET'],
  ])('%s is named, with %s', (name, nearest) => {
    expect(() => assertKnownSettings({ [name]: 'x' })).toThrow(`Unknown setting ${name}. The nearest is ${nearest}.`);
  });

  test('is allowed if it is empty, or set by Compose or Kubernetes', () => {
    const environment = {
      CROUPIER_UNUSED: '',
      CROUPIER_DATABASE_PASSWORD: 'x',
      CROUPIER_API_SERVICE_HOST: '10.0.0.1',
      CROUPIER_API_PORT: 'tcp://10.0.0.1:4000',
      CROUPIER_API_PORT_4000_TCP_PROTO: 'tcp',
    };
    expect(() => assertKnownSettings(environment)).not.toThrow();
  });

  test.each([
    ['cli', 'CROUPIER_GEUSTS=false', {}],
    ['api', '', { CROUPIER_GEUSTS: 'false' }],
  ])('stops the %s', async (app, content, env) => {
    const result = await runNode(content, [resolve(`dist/apps/${app}/src/main.js`), 'migrate'], env);
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Unknown setting CROUPIER_GEUSTS') });
  });
});
