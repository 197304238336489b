import { stringify } from 'csv-stringify/sync';
import { type ExportedReceipt, exportLedger, exportReceipts } from '#operations/audit';
import { Database } from '#platform/database';
import { createProgressReporter } from '../progress.js';
import { writeStdout } from '../stdout.js';
import { withCasino } from './context.js';

export type Subject = 'ledger' | 'receipts';

export interface ExportOptions {
  readonly format: 'csv' | 'jsonl';
}

const COLUMNS: Record<Subject, string[]> = {
  ledger: [
    ...['playerId', 'playerName', 'number', 'at', 'kind', 'operationKey', 'counterparty'],
    ...['availableDelta', 'reservedDelta', 'available', 'reserved', 'note'],
  ],
  receipts: [
    ...['id', 'playerId', 'openedAt', 'game', 'room', 'rulesVersion', 'selection', 'stake', 'status', 'returned'],
    ...['outcome', 'commitment', 'serverSeed', 'clientSeed', 'nonce', 'voidReason'],
  ],
};

const formatIsoTime = (epochMs: number): string => new Date(epochMs).toISOString();

/** CSV has a row for each bet. Only JSON has room for the rules and moves that verifying needs. */
function toReceiptRows(receipt: ExportedReceipt, { format }: ExportOptions): object[] {
  const dated = { ...receipt, openedAt: formatIsoTime(receipt.openedAt) };
  return format === 'csv' ? receipt.bets.map((bet) => ({ ...dated, ...bet })) : [dated];
}

async function* readPages(database: Database, subject: Subject, options: ExportOptions): AsyncGenerator<object[]> {
  if (subject === 'ledger') {
    for await (const page of exportLedger(database))
      yield page.map((entry) => ({ ...entry, at: formatIsoTime(entry.at) }));
  } else {
    for await (const page of exportReceipts(database)) yield page.flatMap((receipt) => toReceiptRows(receipt, options));
  }
}

export function runExportCommand(subject: Subject, options: ExportOptions): Promise<void> {
  const columns = COLUMNS[subject];
  // Quoting every text keeps a name in one cell even where a spreadsheet splits on semicolons.
  const encode = (rows: object[]): string =>
    options.format === 'csv'
      ? stringify(rows, { columns, escape_formulas: true, quoted_string: true })
      : rows.map((row) => `${JSON.stringify(row)}\n`).join('');

  return withCasino([], async (app) => {
    const reportProgress = createProgressReporter();
    let rowCount = 0;
    // The byte-order mark tells a spreadsheet that this is UTF-8.
    if (options.format === 'csv') await writeStdout(stringify([columns], { bom: true }));
    for await (const rows of readPages(app.get(Database), subject, options)) {
      await writeStdout(encode(rows));
      reportProgress(`${(rowCount += rows.length)} rows written`);
    }
  });
}
