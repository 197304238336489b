import { z } from 'zod';
import { type CasinoEndpoints, CROUPIER_COMMAND } from '#operations/local-servers';
import { booleanSetting } from '#platform/config';

const LEVELS: Record<number, string> = { 40: 'warning: ', 50: 'error: ', 60: 'fatal: ' };
const HIDDEN_FIELDS = ['time', 'pid', 'hostname'];

interface LoggedError {
  message?: string;
  stack?: string;
  cause?: LoggedError;
}

const logEntrySchema = z.looseObject({
  level: z.number(),
  msg: z.string().default(''),
  err: z.custom<LoggedError>().optional(),
});

function printLine(source: string, text: string): void {
  console.error(`${new Date().toTimeString().slice(0, 8)} ${source.padEnd(8)} ${text}`);
}

export const logProgress = (text: string): void => printLine('croupier', text);

const listStackLines = (error?: LoggedError): string[] =>
  error ? [...(error.stack ?? error.message ?? '').split('\n'), ...listStackLines(error.cause)] : [];

function formatLogLine(line: string): string {
  try {
    const { level, msg, err, ...fields } = logEntrySchema.parse(JSON.parse(line));
    const details = Object.entries(fields)
      .filter(([name]) => !HIDDEN_FIELDS.includes(name))
      .map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
    return [`${LEVELS[level] ?? ''}${msg}${details.join('')}`, ...listStackLines(err)].join('\n    ');
  } catch {
    // Node's own reports of a crash are plain text.
    return line;
  }
}

/** Prints a JSON log line as text. Control characters are removed, since a player could inject them. */
export const printLogLine = (service: string, line: string): void =>
  printLine(service, formatLogLine(line).replace(/(?!\n)\p{Cc}/gu, ' '));

export function printEndpoints(casino: CasinoEndpoints, directory: string, env: NodeJS.ProcessEnv): void {
  const { apiUrl, temporalAddress, temporalUiUrl, databaseUrl } = casino;
  const database = URL.parse(databaseUrl);
  const endpoints = {
    Casino: apiUrl,
    GraphQL: `${apiUrl}/graphql`,
    GraphiQL: booleanSetting.safeParse(env.CROUPIER_GRAPHIQL).data && `${apiUrl}/graphiql`,
    'Temporal UI': temporalUiUrl,
    Temporal: temporalAddress,
    PostgreSQL: database && `${database.host}${database.pathname}`,
    'Data and logs': directory,
  };
  const rows = Object.entries(endpoints).flatMap(([name, endpoint]) =>
    endpoint ? [`  ${name.padEnd(15)}${endpoint}`] : [],
  );
  const next = `Play a first round from another terminal with \`${CROUPIER_COMMAND} demo\`. Ctrl-C stops everything.`;
  console.log(['', 'Croupier is ready.', '', ...rows, '', next, ''].join('\n'));
}
