import { readFileSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { parse } from 'yaml';
import { runMigrations } from '#platform/database';
import { findTemporalProgram, queryOnce } from '#operations/local-servers';

const { services } = parse(readFileSync('docker-compose.yml', 'utf8'), { merge: true });

test.each(['api', 'worker', 'migrate', 'backup', 'restore'])(
  "the %s service gets all of .env but the other databases' passwords",
  (name) => {
    expect(services[name]).toMatchObject({
      env_file: '.env',
      environment: {
        POSTGRES_PASSWORD: '',
        TEMPORAL_DATABASE_PASSWORD: '',
        DATABASE_URL: expect.stringMatching(/^\$\{DATABASE_URL:-/),
        TEMPORAL_NAMESPACE: services['temporal-namespace'].environment.TEMPORAL_NAMESPACE,
      },
    });
  },
);

test('every service has a bounded log', () => {
  expect(Object.keys(services).filter((name) => !services[name].logging?.options['max-size'])).toEqual([]);
});

test('the default images can open the volume of release 0.1.0', () => {
  expect(services.postgres.image).toMatch(/^postgres:17\./);
  expect(services.postgres.volumes).toContain('postgres:/var/lib/postgresql/data');
  expect(services.temporal.image).toMatch(/:-1\.31\.\d+\}$/);
  expect(services['temporal-schemas'].image).toBe(services.temporal.image.replace('server', 'admin-tools'));
});

test('the namespace job creates TEMPORAL_NAMESPACE', async () => {
  const program = await findTemporalProgram();
  const env = {
    PATH: `${dirname(program)}:${process.env.PATH}`,
    TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
    TEMPORAL_NAMESPACE: 'compose-casino',
  };
  await execa('sh', ['docker/temporal/namespace.sh'], { env });
  const { stdout } = await execa(program, ['operator', 'namespace', 'list'], { env });
  expect(stdout).toContain('compose-casino');
});

// The entry point uses GNU options, as its image has them.
const linuxTest = process.platform === 'linux' ? test : test.skip;

linuxTest('the backup service writes a dump that restore loads, and a failed run leaves it intact', async () => {
  const directory = await mkdtemp(join(tmpdir(), 'croupier-backups-'));
  const getUrl = (database) => new URL(database, process.env.TEST_DATABASE_URL).href;
  const runService = (name, database, ...args) => {
    const [shell, script, , command] = services[name].entrypoint;
    return execa(shell, [script.replace('/app/', ''), directory, command, ...args], {
      env: { DATABASE_URL: getUrl(database) },
      reject: false,
    });
  };
  try {
    for (const name of ['compose_source', 'compose_target']) {
      await queryOnce(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name}`);
    }
    await runMigrations(getUrl('compose_source'));
    expect(await runService('backup', 'compose_source')).toMatchObject({ exitCode: 0 });
    const [file] = await readdir(directory);
    expect(file).toMatch(/^casino-\d{4}-\d\d-\d\dT\d{6}Z\.dump$/);
    const dump = await readFile(join(directory, file));

    expect(await runService('backup', 'compose_absent')).toMatchObject({ exitCode: 1 });
    expect(await readdir(directory)).toEqual([file]);
    expect(dump.equals(await readFile(join(directory, file)))).toBe(true);
    expect((await runService('restore', 'compose_target', file)).stdout).toContain('Restored.');
  } finally {
    await rm(directory, { recursive: true });
  }
});
