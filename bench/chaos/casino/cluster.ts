import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runMigrations } from '#platform/database';
import {
  findFreePort,
  launchProcess,
  LOOPBACK,
  queryOnce,
  type RunningProcess,
  startPostgres,
  startTemporal,
  awaitAllOrThrow,
} from '#operations/local-servers';
import type { Report } from '../report.js';
import { ManagedProcess } from './managed-process.js';

/** PostgreSQL, Temporal, two APIs and two workers, in a temporary directory. */
export class Cluster {
  readonly postgres: ManagedProcess;
  readonly temporal: ManagedProcess;
  readonly apis: ManagedProcess[];
  readonly workers: ManagedProcess[];
  readonly apiUrls: string[] = [];
  /** What an API, a worker or an operator's command needs in its environment. */
  readonly env = { DATABASE_URL: '', TEMPORAL_ADDRESS: '' };
  private readonly directory = mkdtempSync(join(tmpdir(), 'croupier-chaos-'));
  private readonly shutdown = new AbortController();
  private readonly ports = new Map<string, number>();

  constructor(
    report: Report,
    private readonly onLine: (apiClient: string) => void,
  ) {
    const { signal } = this.shutdown;
    const managedProcess = (
      name: string,
      start: (location: ProcessLocation) => Promise<RunningProcess>,
    ): ManagedProcess =>
      new ManagedProcess(name, async () => start({ ...(await this.getLocation(name)), signal }), report, signal);
    this.postgres = managedProcess('PostgreSQL', async (location) => {
      const server = await startPostgres(location);
      this.env.DATABASE_URL = server.url;
      return server;
    });
    this.temporal = managedProcess('Temporal', async (location) => {
      const server = await startTemporal(location);
      this.env.TEMPORAL_ADDRESS = server.address;
      return server;
    });
    this.apis = ['API 1', 'API 2'].map((name) => managedProcess(name, (location) => this.launchApp('api', location)));
    this.workers = ['worker 1', 'worker 2'].map((name) =>
      managedProcess(name, (location) => this.launchApp('worker', location)),
    );
  }

  async startServers(): Promise<void> {
    await awaitAllOrThrow([
      this.postgres.start().then(() => runMigrations(this.env.DATABASE_URL)),
      this.temporal.start(),
    ]);
  }

  async startApps(settings: Record<string, string>): Promise<void> {
    Object.assign(this.env, settings);
    await awaitAllOrThrow([...this.apis, ...this.workers].map((managedProcess) => managedProcess.start()));
    this.apiUrls.push(...this.apis.map(({ name }) => `http://${LOOPBACK}:${String(this.ports.get(name))}`));
  }

  /** Call only while Temporal is stopped. */
  async wipeTemporal(): Promise<void> {
    await rm((await this.getLocation(this.temporal.name)).directory, { recursive: true });
  }

  /** On a connection of its own, which no earlier fault can have broken. */
  sql<Row extends object>(text: string, ...values: unknown[]): Promise<Row[]> {
    return queryOnce(this.env.DATABASE_URL, text, ...values);
  }

  async close(): Promise<void> {
    this.shutdown.abort();
    const others = [...this.apis, ...this.workers, this.temporal];
    await Promise.all([
      ...others.map((managedProcess) => managedProcess.stop()),
      this.postgres.stop({ graceful: true }),
    ]);
    await rm(this.directory, { recursive: true, force: true, maxRetries: 5 });
  }

  private async getLocation(name: string): Promise<Omit<ProcessLocation, 'signal'>> {
    const port = this.ports.get(name) ?? (await findFreePort());
    this.ports.set(name, port);
    return { name, port, directory: join(this.directory, name.replace(' ', '-')) };
  }

  private launchApp(app: 'api' | 'worker', { port, ...location }: ProcessLocation): Promise<RunningProcess> {
    return launchProcess({
      ...location,
      command: [process.execPath, join(import.meta.dirname, `../../../apps/${app}/src/main.js`)],
      env: { ...this.env, CROUPIER_PORT: String(port) },
      stopSignal: 'SIGTERM',
      readyOn: 'message',
      onLine: (apiClient) => this.onLine(`${location.name}: ${apiClient}`),
    });
  }
}

/** A process keeps its directory and port across restarts. */
interface ProcessLocation {
  readonly name: string;
  readonly directory: string;
  readonly port: number;
  readonly signal: AbortSignal;
}
