import { Argument, type Command, Option } from 'commander';
import { createJsonOption } from '../options.js';
import type { JsonOption } from '../output.js';
import type { ExportOptions, Subject } from './export.js';

export function addAuditCommands(program: Command): void {
  program
    .command('audit')
    .description('check the ledger and rounds during play; exits 1 and names the rows that fail')
    .addOption(createJsonOption())
    .action(async (options: JsonOption) => (await import('./audit.js')).runAuditCommand(options));

  program
    .command('export')
    .description('write the ledger or the receipts to standard output')
    .addArgument(new Argument('<what>', 'what to write').choices(['ledger', 'receipts']))
    .addOption(
      new Option('--format <format>', 'CSV, or one JSON object a line').choices(['csv', 'jsonl']).default('csv'),
    )
    .action(async (what: Subject, options: ExportOptions) =>
      (await import('./export.js')).runExportCommand(what, options),
    );
}
