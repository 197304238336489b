import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Connection } from '@temporalio/client';
import { execa } from 'execa';
import { TemporalConfig } from '#platform/scheduler';
import { createServiceEnvironment } from '../apps/cli/src/start/services.js';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from './support/casino.js';
import { FakeDiscord } from './support/discord.js';
import { startHttpsProxy, createCertificates, startTemporalGateway } from './support/tls.js';
import { FakeUnbelievaBoat } from '../bench/fakes/unbelievaboat.js';
import { waitUntil } from './support/wait.js';

const [NAMESPACE, API_KEY] = [`casino-${process.pid}-${Date.now()}`, 'the-temporal-key'];
const [discord, boat] = [new FakeDiscord(), new FakeUnbelievaBoat()];
let directory, certificates, gateway, proxy;

beforeAll(async () => {
  const address = process.env.TEST_TEMPORAL_ADDRESS;
  const connection = await Connection.connect({ address });
  const retention = { seconds: 86_400 };
  await connection.workflowService.registerNamespace({
    namespace: NAMESPACE,
    workflowExecutionRetentionPeriod: retention,
  });
  await waitUntil(() => connection.operatorService.listSearchAttributes({ namespace: NAMESPACE }).catch(() => false));
  await connection.close();
  directory = await mkdtemp(join(tmpdir(), 'croupier-tls-'));
  certificates = await createCertificates(directory);
  gateway = await startTemporalGateway(certificates, address, API_KEY);
  proxy = await startHttpsProxy(certificates);
  await Promise.all([discord.start(), boat.start()]);
});

const casino = useCasino(() => ({
  env: {
    TEMPORAL_ADDRESS: gateway.address,
    TEMPORAL_NAMESPACE: NAMESPACE,
    TEMPORAL_API_KEY: API_KEY,
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: certificates.ca.cert,
    TEMPORAL_TLS_CLIENT_CERT_PATH: certificates.client.cert,
    TEMPORAL_TLS_CLIENT_KEY_PATH: certificates.client.key,
    NODE_EXTRA_CA_CERTS: certificates.ca.cert,
    CROUPIER_TRUSTED_PROXIES: ' 10.0.0.0/8, Loopback ',
    ...discord.settings(proxy.url),
  },
}));

afterAll(async () => {
  gateway.close();
  proxy.close();
  await Promise.all([discord.stop(), boat.stop(), rm(directory, { recursive: true })]);
});

describe('a Temporal behind TLS, client certificates and an API key', () => {
  it('serves the API, the worker, commands and replay, in its own namespace', async () => {
    const player = await casino.createGuest();
    await player.waitForSettlement(
      await player.spin({ room: await casino.createRoom({ slots: { pace: SHORT_WINDOWS } }) }),
    );

    const { round } = await player.spin({ room: await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } }) });
    expect(await casino.runCli(['rounds', 'retry', round.id, '--reason', 'test'])).toMatchObject({ exitCode: 0 });
    const replay = () => execa(process.execPath, ['dist/apps/cli/src/main.js', 'replay'], { env: casino.env });
    await waitUntil(async () => /^[1-9] replayed, 0 did not/m.test((await replay()).stdout));

    expect(gateway.calls.map(({ method }) => method)).toContain('PollWorkflowTaskQueue');
    expect(new Set(gateway.calls.map(({ namespace }) => namespace))).toEqual(new Set([NAMESPACE]));
    expect(casino.logs.join()).not.toContain(API_KEY);
  });

  it.each([
    [{}, false],
    [{ TEMPORAL_TLS: 'True' }, true],
    [{ TEMPORAL_API_KEY: 'key' }, true],
    [{ TEMPORAL_API_KEY: 'key', TEMPORAL_TLS: 'false' }, false],
  ])('with %j, has TLS: %s', (env, on) => {
    expect(Boolean(new TemporalConfig(env).connection.tls)).toBe(on);
  });

  it('names a certificate setting that is wrong', () => {
    const given = (path) => () => new TemporalConfig({ TEMPORAL_TLS_CLIENT_CERT_PATH: path });
    expect(given(join(directory, 'absent'))).toThrow(/readable file \(ENOENT\)\s+→ at TEMPORAL_TLS_CLIENT_CERT_PATH/);
    expect(given('.gitignore')).toThrow('PEM format');
    expect(given(certificates.client.cert)).toThrow('must be set together');
  });
});

describe('a public address', () => {
  it('turns off what the launcher turns on for local play, unless it is asked for', () => {
    const switches = (env) => {
      const given = createServiceEnvironment({}, env);
      return [given.CROUPIER_GUESTS, given.CROUPIER_GRAPHIQL, given.CROUPIER_LOCALHOST_ORIGINS].map(Boolean);
    };
    expect(switches({})).toEqual([true, true, true]);
    expect(switches({ CROUPIER_PUBLIC_URL: proxy.url })).toEqual([false, false, false]);
    expect(switches({ CROUPIER_PUBLIC_URL: proxy.url, CROUPIER_GUESTS: 'true' })).toEqual([true, false, false]);
  });
});

describe('croupier doctor, and the trusted proxy', () => {
  let distrustful;
  beforeAll(async () => {
    distrustful = await casino.startApi({ CROUPIER_TRUSTED_PROXIES: '', CROUPIER_GUESTS: '' });
  });

  async function runDoctor(env = {}, { target = casino.api, forwards = true } = {}) {
    Object.assign(proxy, { target, forwards });
    const { stdout, exitCode } = await casino.runCli(['doctor', '--json'], { env });
    const findings = JSON.parse(stdout).findings.map(({ check, status, detail }) => [check, `${status}: ${detail}`]);
    return { exitCode, ...Object.fromEntries(findings) };
  }
  const matchPrefixes = (starts) =>
    Object.fromEntries(Object.entries(starts).map(([check, start]) => [check, expect.stringMatching(`^${start}`)]));

  it('trusts forwarded headers only from a trusted proxy, and only the address that it added', async () => {
    const headers = { 'x-forwarded-for': '198.51.100.1, 203.0.113.7', 'x-forwarded-proto': 'https' };
    const seenBy = async ({ url }) => (await fetch(`${url}/connection`, { headers })).json();
    expect(await seenBy(casino.api)).toMatchObject({ address: '203.0.113.7', protocol: 'https', untrustedProxy: null });
    expect(await seenBy(distrustful)).toMatchObject({ address: '127.0.0.1', protocol: 'http' });
  });

  it('refuses to trust every address', async () => {
    await expect(casino.startApi({ CROUPIER_TRUSTED_PROXIES: '0.0.0.0/0' })).rejects.toThrow();
    expect(casino.logs.join()).toContain('must not take in every address');
  });

  it('names what is left to set up', async () => {
    const env = {
      ...boat.settings,
      CROUPIER_UNBELIEVABOAT_TOKEN: 'mistyped',
      CROUPIER_TASK_QUEUE: 'unserved',
      CROUPIER_DISCORD_CLIENT_SECRET: 'mistyped',
    };
    expect(await runDoctor(env, { target: distrustful })).toMatchObject({
      exitCode: 1,
      ...matchPrefixes({
        'Operator key': 'warn: .* keys create operator',
        Worker: 'fail: No worker polls queue unserved',
        'Public address': 'ok: .* admits no guests',
        'Trusted proxy': 'fail: .* CROUPIER_TRUSTED_PROXIES=127.0.0.1',
        UnbelievaBoat: 'fail: UnbelievaBoat does not accept',
        Discord: 'fail: Discord does not accept',
      }),
    });
  });

  it('passes a correct deployment, prints the redirect, and shows no secret', async () => {
    await casino.createOperator();
    Object.assign(proxy, { target: casino.api, forwards: true });
    const { stdout, exitCode } = await casino.runCli(['doctor'], { env: boat.settings });
    for (const check of [
      'Database',
      'Migrations',
      'Operator key',
      'Temporal',
      'Worker',
      'HTTPS',
      'Trusted proxy',
      'Discord',
      'UnbelievaBoat',
    ]) {
      expect(stdout).toMatch(new RegExp(`^${check} +ok `, 'm'));
    }
    expect(stdout).toMatch(/^Public address +warn .* lets anyone in/m);
    expect(stdout).toContain(`${proxy.url}/auth/discord/callback`);
    const { CROUPIER_DISCORD_CLIENT_SECRET, DATABASE_URL } = casino.env;
    expect(stdout).not.toMatch(
      new RegExp([API_KEY, CROUPIER_DISCORD_CLIENT_SECRET, new URL(DATABASE_URL).password].join('|')),
    );
    expect(exitCode).toBe(0);
  });

  it('finds an unmigrated database, a wrong API key, a proxy that forwards no address and a token without permissions', async () => {
    boat.permissions = 2;
    const env = { ...boat.settings, DATABASE_URL: process.env.TEST_DATABASE_URL, TEMPORAL_API_KEY: 'mistyped' };
    expect(await runDoctor(env, { forwards: false })).toMatchObject(
      matchPrefixes({
        Migrations: 'fail',
        UnbelievaBoat: 'fail: Authorise',
        Temporal: 'fail: .*Wrong API key',
        'Trusted proxy': 'fail: .* no X-Forwarded-For',
      }),
    );
  });

  it('finds a missing database, a missing client certificate and a certificate that browsers would refuse', async () => {
    const env = {
      DATABASE_URL: `${casino.env.DATABASE_URL}_absent`,
      TEMPORAL_TLS_CLIENT_CERT_PATH: '',
      TEMPORAL_TLS_CLIENT_KEY_PATH: '',
      NODE_EXTRA_CA_CERTS: '',
    };
    expect(await runDoctor(env)).toMatchObject(
      matchPrefixes({
        Database: 'fail: .* does not exist',
        Temporal: 'fail',
        'Public address': 'fail: .*certificate.*\\. Check',
      }),
    );
  });
});
