import { findTermsReport } from '#domain/cashier';
import { assertDefined } from '#core/common';
import { assertSessionPooling, Database, NewerSchemaError, readPendingMigrations } from '#platform/database';
import { listKeys } from '#domain/players';
import { readClusterState } from '#operations/restore';
import { CROUPIER_COMMAND, findCasino } from '#operations/local-servers';
import { formatTermsReport } from '../operator/cashier.js';
import { runCheck, fail, type CheckResult, ok, skip, skipChecks, type CheckOutcome, warn } from './check-result.js';
import { checkRoomRules } from './rules.js';

const SCHEMA_DEPENDENT_CHECKS = ['Room rules', 'Operator key', 'Copy detection', 'Cashier terms'];

async function checkOperatorKey(url: string): Promise<CheckOutcome> {
  const database = await Database.connect(url, 1);
  const keys = await listKeys(database).finally(() => database.onApplicationShutdown());
  const holders = keys.filter(({ kind, revokedAt }) => kind === 'OPERATOR' && !revokedAt).map(({ name }) => name);
  return holders.length > 0
    ? ok(`Held by ${holders.join(', ')}.`)
    : warn(`There is none. Make one: ${CROUPIER_COMMAND} keys create operator YOUR_NAME`);
}

async function checkCopyDetection(url: string): Promise<CheckOutcome> {
  const database = await Database.connect(url, 1);
  const state = await readClusterState(database).finally(() => database.onApplicationShutdown());
  if (state.change !== null) return warn(`Seeds will be retired when the casino next starts: ${state.change}.`);
  if (state.walPosition === null) return warn('The timeline cannot be read, so a failover would not be detected.');
  return state.canReadDirectory
    ? ok('A changed timeline or data directory would be detected.')
    : warn(
        'A changed timeline would be detected, but not a copy of the data directory. As a superuser, run in ' +
          'this database: GRANT EXECUTE ON FUNCTION pg_stat_file(text) TO YOUR_ROLE',
      );
}

async function checkCashierTerms(url: string): Promise<CheckOutcome> {
  const database = await Database.connect(url, 1);
  const report = await findTermsReport(database).finally(() => database.onApplicationShutdown());
  if (!report) return skip(formatTermsReport(report));
  return (report.isConfirmed ? ok : fail)(formatTermsReport(report));
}

async function checkMigrations(url: string): Promise<CheckOutcome> {
  try {
    const { length: pendingCount } = await readPendingMigrations(url);
    return pendingCount > 0
      ? fail(`${pendingCount} not applied. Run: ${CROUPIER_COMMAND} migrate`)
      : ok('All are applied.');
  } catch (error) {
    if (error instanceof NewerSchemaError) return fail(error.message);
    throw error;
  }
}

export async function checkDatabase(): Promise<CheckResult[]> {
  let found: { url: string; outcome: CheckOutcome } | undefined;
  const database = await runCheck('Database', 'Check DATABASE_URL, and that PostgreSQL is running.', async () => {
    const url = (await findCasino()).databaseUrl;
    await assertSessionPooling(url);
    found = { url, outcome: await checkMigrations(url) };
    return ok(`PostgreSQL answers at ${URL.parse(url)?.host ?? 'DATABASE_URL'}.`);
  });
  if (database.status !== 'ok')
    return [database, ...skipChecks('Needs the database.', 'Migrations', ...SCHEMA_DEPENDENT_CHECKS)];

  const { url, outcome } = assertDefined(found, 'the database');
  const migrations = { check: 'Migrations', ...outcome };
  if (outcome.status !== 'ok')
    return [database, migrations, ...skipChecks('Needs the migrations.', ...SCHEMA_DEPENDENT_CHECKS)];
  return [
    database,
    migrations,
    await runCheck('Room rules', 'The rules could not be read.', () => checkRoomRules(url)),
    await runCheck('Operator key', 'The keys could not be read.', () => checkOperatorKey(url)),
    await runCheck('Copy detection', 'The cluster identity could not be read.', () => checkCopyDetection(url)),
    await runCheck('Cashier terms', 'The terms could not be read.', () => checkCashierTerms(url)),
  ];
}
