import { Refusal } from '#core/common';
import {
  formatRuleDifference,
  formatTrustedInputs,
  isJsonLine,
  MAX_RECEIPT_LENGTH,
  parseReceiptText,
  TRUST_ADVICE,
  type Verification,
  verifyReceipt,
} from '#core/verifier';
import { readLines } from './input.js';
import { type JsonOption, printOutput, sanitizeText } from './output.js';
import { writeStdout } from './stdout.js';

interface InvalidInput {
  readonly verdict: 'INVALID';
  readonly error: string;
}

type Result = (Verification | InvalidInput) & { readonly lineNumber?: number };

/** In order of precedence: several receipts get the first verdict that any of them has. */
const EXIT_CODES = { FAILED: 1, INVALID: 3, UNREVEALED: 2, VERIFIED: 0 } as const;
const MAX_INVALID_RECEIPTS = 100;

function describeVerdict({ verdict, trusted }: Verification): string {
  if (verdict === 'FAILED') return 'FAILED: this receipt does not follow from its seeds.';
  if (verdict === 'UNREVEALED')
    return 'Not yet: the server seed is still secret. Rotate your seed or let the round end, then fetch the receipt again.';
  return trusted.ruleDifferences.length === 0
    ? 'Verified: the outcome and the payouts follow from the committed seeds and the default rules.'
    : "Verified under the receipt's own rules, which differ from the defaults: the outcome and the payouts follow from those rules and the committed seeds.";
}

export function describeVerification(verification: Verification): string {
  const { receipt, checks, trusted } = verification;
  const formatSection = (title: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [title, ...items.map((item) => `  ${sanitizeText(item)}`)];
  return [
    sanitizeText(`${receipt.game} in room ${receipt.room}, round ${receipt.roundId}`),
    ...checks.map(({ passed, title, detail }) => sanitizeText(`${passed ? 'ok' : 'WRONG'} ${title}: ${detail}`)),
    ...formatSection('Taken on trust from the receipt:', [
      ...formatTrustedInputs(trusted).map(([label, value]) => `${label}: ${value}`),
      TRUST_ADVICE,
    ]),
    ...formatSection('The rules differ from the defaults:', trusted.ruleDifferences.map(formatRuleDifference)),
    describeVerdict(verification),
  ].join('\n  ');
}

function toInvalidInput(error: unknown): InvalidInput {
  if (error instanceof Refusal) return { verdict: 'INVALID', error: sanitizeText(error.message) };
  throw error;
}

function* verifyText(text: string, lineNumber?: number): Generator<Result> {
  let receipts: unknown[] = [];
  try {
    receipts = parseReceiptText(text);
  } catch (error) {
    yield { ...toInvalidInput(error), lineNumber };
  }
  for (const receipt of receipts) {
    try {
      yield { ...verifyReceipt(receipt), lineNumber };
    } catch (error) {
      yield { ...toInvalidInput(error), lineNumber };
    }
  }
}

/** JSON Lines is streamed, so an export of any size needs only the memory of its longest line. */
async function* verifyFile(file: string | undefined): AsyncGenerator<Result> {
  let isJsonLines: boolean | undefined;
  let text = '';
  for await (const { line, lineNumber } of readLines(file, MAX_RECEIPT_LENGTH)) {
    if (line.length > MAX_RECEIPT_LENGTH) {
      yield* verifyText(line, lineNumber);
      return;
    }
    if (line.trim() === '') continue;
    isJsonLines ??= isJsonLine(line);
    if (isJsonLines) yield* verifyText(line, lineNumber);
    else text += `${line}\n`;
    if (text.length > MAX_RECEIPT_LENGTH) break;
  }
  if (!isJsonLines) yield* verifyText(text);
}

function toJson(result: Result): object {
  if (result.verdict === 'INVALID') return { verdict: result.verdict, error: result.error };
  const { verdict, checks, draws, trusted } = result;
  return { verdict, checks, draws, trusted };
}

function printResult(result: Result, options: JsonOption): Result['verdict'] {
  if (result.verdict === 'INVALID') throw new Error(result.error);
  printOutput(options, toJson(result), () => describeVerification(result));
  return result.verdict;
}

/** Writes each result as it arrives, and then a summary. With `--json`, the whole output is one JSON object. */
async function printResults(results: AsyncIterable<Result>, { json }: JsonOption): Promise<Result['verdict']> {
  const counts = { FAILED: 0, INVALID: 0, UNREVEALED: 0, VERIFIED: 0 };
  let receiptCount = 0;
  let customRulesCount = 0;
  for await (const result of results) {
    const { lineNumber } = result;
    const isInvalid = result.verdict === 'INVALID';
    counts[result.verdict]++;
    receiptCount++;
    if (!isInvalid && result.trusted.ruleDifferences.length > 0) customRulesCount++;
    if (json) {
      const entry = { lineNumber, roundId: isInvalid ? undefined : result.receipt.roundId, ...toJson(result) };
      await writeStdout(`${receiptCount === 1 ? '{"receipts":[' : ','}\n${JSON.stringify(entry)}`);
    } else {
      const location = lineNumber === undefined ? `Receipt ${receiptCount}` : `Line ${lineNumber}`;
      await writeStdout(`${location}: ${isInvalid ? `INVALID: ${result.error}` : describeVerification(result)}\n\n`);
    }
    if (counts.INVALID >= MAX_INVALID_RECEIPTS) {
      console.error(`croupier: stopped after ${MAX_INVALID_RECEIPTS} invalid receipts.`);
      break;
    }
  }
  const verdicts = Object.keys(EXIT_CODES) as Result['verdict'][];
  const verdict = verdicts.find((candidate) => counts[candidate] > 0) ?? 'INVALID';
  await writeStdout(
    json
      ? `\n],"counts":${JSON.stringify(counts)},"verdict":"${verdict}"}\n`
      : `${receiptCount} receipts: ${counts.VERIFIED} verified, ${counts.FAILED} failed, ${counts.UNREVEALED} not revealed yet, ${counts.INVALID} invalid. Rules differ from the defaults in ${customRulesCount}.\n`,
  );
  return verdict;
}

async function verifyAndPrint(file: string | undefined, options: JsonOption): Promise<Result['verdict']> {
  const results = verifyFile(file);
  const first = (await results.next()).value as Result;
  const second = await results.next();
  if (second.done) return printResult(first, options);
  async function* resumeResults(head: readonly Result[]): AsyncGenerator<Result> {
    yield* head;
    yield* results;
  }
  return printResults(resumeResults([first, second.value]), options);
}

export async function verifyReceipts(file: string | undefined, options: JsonOption): Promise<void> {
  try {
    process.exitCode = EXIT_CODES[await verifyAndPrint(file, options)];
  } catch (error) {
    // Exit code 1 is reserved for a receipt that was checked and does not hold.
    console.error(`croupier: ${sanitizeText((error as Error).message)}`);
    process.exitCode = EXIT_CODES.INVALID;
  }
}
