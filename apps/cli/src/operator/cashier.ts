import { CashierService, CashierModule, describeTerms, type TermsReport } from '#domain/cashier';
import { CROUPIER_COMMAND } from '#operations/local-servers';
import type { ChangeOptions } from '../options.js';
import { type JsonOption, printOutput } from '../output.js';
import { createAuditContext, withCasino } from './context.js';

export interface ConfirmOptions extends ChangeOptions {
  readonly maxCash: string;
}

export function formatTermsReport(report: TermsReport | undefined): string {
  if (!report) return 'The cashier is off.';
  if (report.isConfirmed) return `The cashier is open. ${describeTerms(report)}`;
  const command = `${CROUPIER_COMMAND} cashier confirm --max-cash ${report.outstandingCash} --reason REASON`;
  return `The cashier is closed until its terms are confirmed. ${describeTerms(report)} To accept that: ${command}`;
}

export async function showCashierTerms(options: JsonOption): Promise<void> {
  const report = await withCasino([CashierModule], (app) => app.get(CashierService).findTermsReport());
  printOutput(options, report ?? null, () => formatTermsReport(report));
}

export async function confirmCashierTerms(options: ConfirmOptions): Promise<void> {
  const report = await withCasino([CashierModule], (app) =>
    app.get(CashierService).confirmTerms(options.maxCash, createAuditContext(options.reason)),
  );
  printOutput(options, report, () => formatTermsReport(report));
}
