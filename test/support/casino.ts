import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { expectLedgerInvariants } from './ledger-invariants.js';
import { REFUSAL_FRAGMENT, TestPlayer } from './player.js';

/** Windows short enough to wait for. */
export const SHORT_WINDOWS = { bettingWindowMs: 300, resultWindowMs: 100, renewalWindowMs: 100 };
/** A window that no test outlasts. */
export const LONG_BETTING_WINDOW = { ...SHORT_WINDOWS, bettingWindowMs: 3_600_000 };

const createUniqueName = (prefix) => `${prefix}${randomBytes(5).toString('hex')}`;

let stackModule;
/** Imported on demand, because it is slow to load and files that use a shared casino do not need their own copy. */
const importStackModule = () => (stackModule ??= import('./casino-stack.js'));

/** Creates a database on the shared server, and returns its URL. */
export const createEmptyDatabase = async (name?) => (await importStackModule()).createEmptyDatabase(name);

/** The built API and worker as real processes, with their own database and task queue on the shared servers. */
export class TestCasino {
  players = [];

  async start(options?) {
    const { CasinoStack } = await importStackModule();
    return this.attach(await new CasinoStack().start(options));
  }

  attach(stack) {
    const { directory, env, pool, database, temporal, api, worker, logs } = stack;
    Object.assign(this, { stack, directory, env, pool, database, temporal, api, worker, logs });
    this.visitor = this.createClient();
    return this;
  }

  closeClients = () => Promise.all(this.players.map(({ client }) => client.close()));

  async stop() {
    await this.closeClients();
    await this.stack?.stop();
  }

  startProcess(app, env) {
    return this.stack.startProcess(app, { ...this.env, ...env });
  }

  startApi(env = {}) {
    return this.stack.startApi({ ...this.env, ...env });
  }

  async startWorker(env = {}) {
    return (this.worker = await this.startProcess('worker', env));
  }

  /** SIGKILL, then a new API on the same port. */
  async restartApi(env = {}) {
    await this.api.kill();
    this.api = await this.startApi({ ...env, CROUPIER_PORT: this.api.port });
  }

  createClient(token?, api = this.api) {
    const player = new TestPlayer(api.url, token);
    this.players.push(player);
    return player;
  }

  async createGuest(name = 'Ada') {
    const login = await this.visitor.request(
      `mutation ($name: String!) { signInAsGuest(name: $name) { ... on Login { token player { id } } ${REFUSAL_FRAGMENT} } }`,
      { name },
    );
    expect(login).toHaveProperty('token');
    return Object.assign(this.createClient(login.token), { id: login.player.id });
  }

  async createKeyClient(kind, name) {
    const { key, secret } = await this.stack.createKey(kind, name);
    return Object.assign(this.createClient(secret), { keyId: key.id, name });
  }

  createOperator = (name = 'olga') => this.createKeyClient('OPERATOR', name);

  createIntegration = (name = createUniqueName('bot-')) => this.createKeyClient('INTEGRATION', name);

  /** A real account with an empty wallet, signed in by an integration. */
  async createMember(name = 'Bea', { integration = undefined, externalId = createUniqueName('user-') } = {}) {
    const login = await (integration ?? (await this.createIntegration())).request(
      `mutation ($externalId: String!, $name: String!) {
        signInPlayer(externalId: $externalId, name: $name) { ... on Login { token player { id } } ${REFUSAL_FRAGMENT} }
      }`,
      { externalId, name },
    );
    expect(login).toHaveProperty('token');
    return Object.assign(this.createClient(login.token), { id: login.player.id, externalId });
  }

  /** Publishes rules for these games, in a new room unless an id is given, and returns the room's id. */
  async createRoom(games, { id = createUniqueName('room-'), ...rules } = {}) {
    await this.stack.publishRules({ id, name: id, rules: { games, ...rules } });
    return id;
  }

  sql = async (text, ...values) => (await this.pool.query(text, values)).rows;

  /** Runs a statement in a transaction that stays open, and returns the function that rolls it back. */
  async holdLock(text, ...values) {
    const client = await this.pool.connect();
    await client.query('BEGIN');
    await client.query(text, values);
    return async () => {
      await client.query('ROLLBACK');
      client.release();
    };
  }

  lockWallet = ({ id }) => this.holdLock('SELECT FROM wallets WHERE player_id = $1 FOR UPDATE', id);

  /** Runs the `croupier` command against this casino. */
  runCli(args, { env = {}, ...options } = {}) {
    return this.stack.runCli(args, {
      env: { ...this.env, CROUPIER_PORT: this.api.port, ...env },
      reject: false,
      ...options,
    });
  }
}

/** Checks the ledger invariants after each test, and runs the audit and then `release` after the last. */
function useLedgerChecks(casino, release) {
  afterEach(() => expectLedgerInvariants(casino.sql));
  afterAll(async () => {
    if (!casino.stack) return;
    let violations;
    try {
      violations = (await casino.stack.runAudit()).findings.flatMap(({ rows }) => rows);
    } finally {
      await release(violations?.length === 0);
    }
    expect(violations).toEqual([]);
  });
}

/** A new casino for one test file. Its `database` and `temporal` work with the source modules that the file imports. */
export function useCasino(options?) {
  const casino = new TestCasino();
  beforeAll(() => casino.start(typeof options === 'function' ? options() : options));
  useLedgerChecks(casino, () => casino.stop());
  return casino;
}

/**
 * A casino that consecutive files with equal `options` share within a Jest worker. Tests must tolerate the rooms and
 * players of other files, and restore any global state that they change. An `exclusive` one is new and is not reused.
 */
export function useSharedCasino(options = {}) {
  const casino = new TestCasino();
  let pool;
  beforeAll(async () => {
    pool = await globalThis.importUnsandboxed('./shared-stack.js');
    casino.attach(await pool.acquireStack(options));
  });
  useLedgerChecks(casino, async (passedAudit) => {
    await casino.closeClients();
    const stack = Object.assign(casino.stack, { api: casino.api, worker: casino.worker });
    await pool.releaseStack(stack, passedAudit && !options.exclusive);
  });
  return casino;
}
