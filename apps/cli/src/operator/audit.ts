import { audit, type AuditReport } from '#audit';
import { Database } from '#database';
import { formatTable, type JsonOption, print, printable } from '../output.js';
import { progressReporter } from '../progress.js';
import { withCasino } from './context.js';

// The linter's TypeScript has no declaration of it.
const { rawJSON } = JSON as unknown as { rawJSON: (text: string) => object };

const percent = (value: number | null): string | null => (value === null ? null : `${value.toFixed(2)}%`);

function describe({ passed, rounds, findings, accounts, returns }: AuditReport): string {
  const claims = findings.flatMap(({ claim, faultCount, rows }) => [
    `${faultCount === 0 ? 'ok    ' : 'WRONG '}${claim}`,
    ...rows.map((row) => `        ${printable(row)}`),
    ...(faultCount > rows.length ? [`        and ${faultCount - rows.length} more`] : []),
  ]);
  const balances = accounts.map(({ name, balance }) => [name, balance]);
  const games = returns.map(({ game, bets, staked, returned, observedPercent, expectedPercent }) => {
    return [game, bets, String(staked), String(returned), percent(observedPercent), percent(expectedPercent)];
  });
  return [
    claims.join('\n'),
    formatTable(['ACCOUNT', 'CHIPS'], balances),
    formatTable(['GAME', 'BETS', 'STAKED', 'RETURNED', 'OBSERVED RTP', 'EXPECTED RTP'], games),
    passed ? `The books are right. Rounds checked: ${rounds}.` : 'THE BOOKS ARE WRONG.',
  ].join('\n\n');
}

export async function auditCommand(options: JsonOption): Promise<void> {
  const report = await withCasino([], (app) => audit(app.get(Database), progressReporter()));
  // Raw JSON keeps every digit of a total past 2^53.
  const returns = report.returns.map((totals) => ({
    ...totals,
    staked: rawJSON(String(totals.staked)),
    returned: rawJSON(String(totals.returned)),
  }));
  print(options, { ...report, returns }, () => describe(report));
  if (!report.passed) process.exitCode = 1;
}
