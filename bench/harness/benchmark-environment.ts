import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database, runMigrations } from '#platform/database';
import { RoomService } from '#domain/rooms';
import { RoomAdminService } from '#operations/room-admin';
import {
  API_NODE_FLAGS,
  findFreePort,
  launchProcess,
  type RunningProcess,
  startPostgres,
  startTemporal,
} from '#operations/local-servers';
import { assertDurableAndBalanced } from './audit.js';
import { MemorySampler } from './memory.js';

export interface Server extends RunningProcess {
  readonly url: string;
}

export const PROGRAMS = {
  api: 'apps/api/src/main.js',
  worker: 'apps/worker/src/main.js',
  baselineBetApi: 'bench/baseline-bet/main.js',
  baselineWorkflowApi: 'bench/baseline-workflow/api.js',
  baselineWorkflowWorker: 'bench/baseline-workflow/worker.js',
};

const MIN_WINDOW_MS = 10;

/** Limits are raised, and no check is off. */
const SETTINGS = {
  NODE_ENV: 'production',
  CROUPIER_GUESTS: 'true',
  CROUPIER_GUEST_CHIPS: '100000000',
  CROUPIER_LOG_LEVEL: 'warn',
  CROUPIER_MIN_WINDOW_MS: String(MIN_WINDOW_MS),
  CROUPIER_REQUESTS_PER_SECOND: '100000',
  CROUPIER_SIGN_INS_PER_HOUR: '1000000',
};

/** Fresh PostgreSQL and Temporal servers for one measurement, with the settings that `npm start` gives them. */
export class BenchmarkEnvironment {
  readonly memory = new MemorySampler();
  private readonly running: RunningProcess[] = [];

  private constructor(
    private readonly directory: string,
    readonly env: { DATABASE_URL: string; TEMPORAL_ADDRESS: string },
    readonly database: Database,
  ) {}

  /** Audits the ledger afterwards, and throws on any finding. */
  static async use<T extends object>(
    work: (environment: BenchmarkEnvironment) => Promise<T>,
    { tuned = true } = {},
  ): Promise<T & { peakMemoryMb: number }> {
    const directory = await mkdtemp(join(tmpdir(), 'croupier-bench-'));
    const [postgres, temporal] = await Promise.all([
      startPostgres({ directory: join(directory, 'postgres') }),
      startTemporal({ directory: join(directory, 'temporal'), tuned }),
    ]);
    await runMigrations(postgres.url);
    const env = { DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal.address };
    const environment = new BenchmarkEnvironment(directory, env, await Database.connect(postgres.url, 2));
    try {
      const result = await work(environment);
      await environment.stopPrograms();
      await assertDurableAndBalanced(environment.database);
      return { ...result, peakMemoryMb: environment.memory.peakMb };
    } finally {
      await environment.stopPrograms();
      await environment.database.onApplicationShutdown();
      await Promise.all([postgres.stop(), temporal.stop()]);
      await rm(directory, { recursive: true, force: true });
    }
  }

  async start(program: keyof typeof PROGRAMS): Promise<Server> {
    const port = await findFreePort();
    const profiling = process.env.BENCH_PROFILE ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILE}`] : [];
    const flags = /api$/i.test(program) ? API_NODE_FLAGS : [];
    const started = await launchProcess({
      name: program,
      directory: join(this.directory, `${program}-${port}`),
      command: [process.execPath, ...flags, ...profiling, join(import.meta.dirname, `../../${PROGRAMS[program]}`)],
      env: { ...SETTINGS, ...this.env, CROUPIER_PORT: String(port) },
      stopSignal: 'SIGTERM',
      readyOn: 'message',
      onLine: (line) => console.error(`${program}: ${line.slice(0, 300)}`),
    });
    this.running.push(started);
    if (program === 'api' || program === 'worker') this.memory.add(started);
    return { ...started, url: `http://127.0.0.1:${port}` };
  }

  /** The product: one API and one worker. */
  async startCasino(): Promise<Server> {
    const [api] = await Promise.all([this.start('api'), this.start('worker')]);
    return api;
  }

  async stopPrograms(): Promise<void> {
    await Promise.all(this.running.splice(0).map(({ stop }) => stop()));
  }

  async createRoom(id: string, games: object): Promise<string> {
    const by = { operator: 'benchmark', reason: 'Limits raised and windows shortened' };
    await new RoomAdminService(this.database, new RoomService(), { minWindowMs: MIN_WINDOW_MS }).publishRules(
      { id, name: id, rules: { games } },
      by,
    );
    return id;
  }
}
