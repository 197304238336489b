import { access } from 'node:fs/promises';
import { assertMigrationsAreKnown, CONNECTION_LOCK, Database } from '#platform/database';
import { isActiveInstance, type RestoreReport, RestoreService, RestoreModule } from '#operations/restore';
import { resolveCallerPath, CROUPIER_COMMAND } from '#operations/local-servers';
import { migrateDatabase } from '../migrate.js';
import { createAuditContext, withServices } from '../operator/context.js';
import { formatTime, type JsonOption, printOutput, sanitizeText } from '../output.js';
import { createProgressReporter } from '../progress.js';
import { type BackupTarget, withTarget } from './target.js';

export interface RestoreOptions extends JsonOption {
  readonly inPlace?: boolean;
  readonly reason: string;
}

const SELECT_ANY_TABLE = "SELECT FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema') LIMIT 1";
// Release 0.1.0 takes no lock, and is recognised by its application name.
const SELECT_ANY_SERVICE = `
  SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND (
    application_name = 'croupier'
    OR pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = ${CONNECTION_LOCK}))`;

async function loadBackup(target: BackupTarget, path: string): Promise<void> {
  if ((await target.query(SELECT_ANY_TABLE)).length > 0) {
    throw new Error(
      'The database is not empty, and a restore overwrites nothing. Point DATABASE_URL at a new database, or ' +
        'CROUPIER_DATA_DIR at a new directory. To finish an interrupted restore, use --in-place.',
    );
  }
  const contents = await target.run('pg_restore', ['--list', path]).catch((error: unknown) => {
    const advice = 'If it is plain SQL, load it with psql, and then use --in-place.';
    throw new Error(`${path} could not be read as a backup. ${advice}\n${(error as Error).message}`);
  });
  if (!/ TABLE DATA \S+ wallets /.test(contents)) throw new Error(`${path} holds no casino.`);
  const migrationRows = await target.run('pg_restore', ['--data-only', '--table=migrations', '--file=-', path]);
  assertMigrationsAreKnown(migrationRows.match(/(?<=^\d+\t\d+\t)\S+$/gm) ?? []);
  console.error('Loading the backup...');
  // The empty URL makes pg_restore connect, with every parameter taken from its environment.
  await target.run('pg_restore', [
    '--dbname=postgresql://',
    '--single-transaction',
    '--no-owner',
    '--no-privileges',
    path,
  ]);
  await target.query('SET statement_timeout = 0; ANALYZE');
}

async function activateDatabase(target: BackupTarget, reason: string): Promise<RestoreReport> {
  if (!(await target.hasCasino())) throw new Error('The database holds no casino. Name a backup to load.');
  const isInUse = (await target.query(SELECT_ANY_SERVICE)).length > 0;
  await migrateDatabase(target.url);
  return withServices({ DATABASE_URL: target.url }, [RestoreModule], async (app) => {
    // A service that keeps failing to start on a loaded dump connects intermittently, which is harmless.
    if (isInUse && (await isActiveInstance(app.get(Database)))) {
      throw new Error('A casino is running on this database. Stop its API and worker first.');
    }
    return app.get(RestoreService).activateInstance(createAuditContext(reason), createProgressReporter());
  });
}

function formatRestoreReport(report: RestoreReport): string {
  const { lastEntryAt, openRounds, troubledRounds, players, heldTransferIds, revokedKeys } = report;
  return [
    `Restored. Chips last moved in this backup at: ${formatTime(lastEntryAt) ?? 'no time'}`,
    `Rounds played out by their time-outs: ${openRounds - troubledRounds.length}`,
    ...troubledRounds.map(
      ({ id, cause, fate }) =>
        `  ${id} ${fate === 'VOIDED' ? 'was refunded' : 'is still open'}: ${sanitizeText(cause)}`,
    ),
    `Players with new seeds: ${players}. All but guests must sign in again.`,
    `Transfers that wait for an operator: ${heldTransferIds.length}`,
    ...heldTransferIds.map((id) => `  ${id}`),
    `Keys revoked: ${revokedKeys.length}. Once the casino runs, make again those that should still exist:`,
    ...revokedKeys.map(({ kind, name }) => `  ${CROUPIER_COMMAND} keys create ${kind.toLowerCase()} ${name}`),
    'Repeat any suspension, self-limit or transfer that came after the backup: it knows nothing of them.',
  ].join('\n');
}

export async function restoreBackup(file: string | undefined, options: RestoreOptions): Promise<void> {
  if ((file === undefined) !== Boolean(options.inPlace)) throw new Error('Give either a backup file or --in-place.');
  const path = file === undefined ? undefined : resolveCallerPath(file);
  if (path) await access(path);
  const report = await withTarget({ create: path !== undefined }, async (target) => {
    if (path) await loadBackup(target, path);
    return activateDatabase(target, options.reason);
  });
  printOutput(options, report, () => formatRestoreReport(report));
}
