import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { execa } from 'execa';
import pg from 'pg';
import { createKey } from '#domain/players';
import { RoomService } from '#domain/rooms';
import { RoomAdminService } from '#operations/room-admin';
import { runAudit } from '#operations/audit';
import {
  awaitAllOrThrow,
  findFreePort,
  launchProcess,
  queryOnce,
  retryOnPortConflict,
} from '#operations/local-servers';
import { Database, runMigrations } from '#platform/database';

/** These processes are short-lived, so optimising their code would cost more than it saves. */
const NODE_FLAGS = ['--no-opt'];
const MIN_WINDOW_MS = 10;
const AUDIT_CONTEXT = { operator: 'test', reason: 'test' };

const createUniqueName = (prefix) => `${prefix}${randomBytes(5).toString('hex')}`;

export async function createEmptyDatabase(name = createUniqueName('casino_')) {
  await queryOnce(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name}`);
  return new URL(name, process.env.TEST_DATABASE_URL).href;
}

/** The database, task queue, processes and connections of one casino. It imports nothing from Jest. */
export class CasinoStack {
  /** The processes that are running. */
  processes = new Set();
  logs = [];
  #lastWrite = Promise.resolve();

  async start({ env = {}, worker = true } = {}) {
    const name = createUniqueName('casino_');
    const url = new URL(env.DATABASE_URL ?? (await createEmptyDatabase(name)));
    await runMigrations(url.href);

    this.directory = await mkdtemp(join(tmpdir(), 'croupier-casino-'));
    this.env = {
      DATABASE_URL: url.href,
      TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      CROUPIER_TASK_QUEUE: name,
      CROUPIER_DATA_DIR: this.directory,
      CROUPIER_GUESTS: 'true',
      // Tests play as fast as the machine allows.
      CROUPIER_REQUESTS_PER_SECOND: '100000',
      CROUPIER_TABLE_JOINS_PER_MINUTE: '100000',
      CROUPIER_MIN_WINDOW_MS: String(MIN_WINDOW_MS),
      ...env,
    };
    this.pool = new pg.Pool({ connectionString: url.href }).on('error', () => undefined);
    this.database = await Database.connect(url.href, 2);
    this.temporal = new Client({ connection: Connection.lazy({ address: this.env.TEMPORAL_ADDRESS }) });
    try {
      [this.api, this.worker] = await awaitAllOrThrow([this.startApi(), worker && this.startProcess('worker')]);
    } catch (error) {
      await this.stop();
      throw new Error(`The casino did not start. Its processes logged:\n${this.logs.join('\n')}`, { cause: error });
    }
    return this;
  }

  async stop() {
    await this.killProcesses();
    await Promise.all([this.pool.end(), this.database.onApplicationShutdown(), this.temporal.connection.close()]);
    await rm(this.directory, { recursive: true, force: true });
  }

  killProcesses({ except = [] } = {}) {
    const targets = [...this.processes].filter(({ pid }) => !except.some((kept) => kept.pid === pid));
    return Promise.all(targets.map(({ kill }) => kill()));
  }

  async startProcess(app, env) {
    const running = await launchProcess({
      name: app,
      directory: join(this.directory, createUniqueName(app)),
      command: [process.execPath, ...NODE_FLAGS, `dist/apps/${app}/src/main.js`],
      env: { ...this.env, ...env },
      stopSignal: 'SIGTERM',
      readyOn: 'message',
      onLine: (line) => {
        this.logs.push(line);
        if (process.env.TEST_LOGS || line.includes('"level":60')) process.stderr.write(`${app}: ${line}\n`);
      },
    });
    const kill = async () => {
      if (this.processes.has(handle)) process.kill(running.pid, 'SIGKILL');
      await ended;
    };
    const handle = { ...running, kill };
    this.processes.add(handle);
    const ended = running.ended.then(() => this.processes.delete(handle));
    return handle;
  }

  startApi(env = {}) {
    return retryOnPortConflict(async () => {
      const port = env.CROUPIER_PORT ?? String(await findFreePort());
      const api = await this.startProcess('api', { ...env, CROUPIER_PORT: port });
      return { ...api, port, url: `http://127.0.0.1:${port}` };
    });
  }

  /** Serializes the writes of concurrent tests, because the product's pool has an acquisition timeout of 5 s. */
  #enqueueWrite(write) {
    const result = this.#lastWrite.then(write);
    this.#lastWrite = result.catch(() => undefined);
    return result;
  }

  createKey(kind, name) {
    return this.#enqueueWrite(() => this.database.transaction((tx) => createKey(tx, AUDIT_CONTEXT, kind, name)));
  }

  publishRules(draft) {
    const roomAdmin = new RoomAdminService(this.database, new RoomService(), { minWindowMs: MIN_WINDOW_MS });
    return this.#enqueueWrite(() => roomAdmin.publishRules(draft, AUDIT_CONTEXT));
  }

  runAudit = () => runAudit(this.database);

  runCli = (args, options) => execa(process.execPath, ['dist/apps/cli/src/main.js', ...args], options);
}
