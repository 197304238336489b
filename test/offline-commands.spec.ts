import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { parseReceiptText, verifyReceipt } from '#core/verifier';

const RELEASE_DIRECTORY = 'test/releases/0.1.0';
const exportText = readFileSync(`${RELEASE_DIRECTORY}/receipts.jsonl`, 'utf8');
const receipts = exportText.trim().split('\n').map(JSON.parse);
const coinReceipt = receipts.find(({ game, serverSeed }) => game === 'coin' && serverSeed);
const slotsReceipt = receipts.find(
  ({ game, serverSeed, status }) => game === 'slots' && serverSeed && status === 'SETTLED',
);
const forgedReceipt = { ...coinReceipt, bets: [{ ...coinReceipt.bets[0], returned: 999 }] };

const runCommand = (args, input = '') =>
  execa(process.execPath, ['dist/apps/cli/src/main.js', ...args], { input, reject: false });
const toJsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

describe('the text of a receipt', () => {
  const receipt = { ...coinReceipt, room: 'a ``` b\u00a0c' };
  const [compact, indented] = [JSON.stringify(receipt), JSON.stringify(receipt, null, 2)];

  it.each([
    ['a code fence', `\`\`\`json\r\n${indented}\r\n\`\`\`\r\n`],
    ['a code fence on one line', `\`\`\`${compact}\`\`\``],
    ['a code fence in a chat message', `[12:00] Ada: my receipt\n\`\`\`\n${compact}\n\`\`\`\nThanks`],
    ['no-break spaces', indented.replaceAll('  ', '\u00a0\u00a0')],
    ['a GraphQL response', `{"data":{"bet":{"receipt":${indented}}}}`],
    ['an aliased list in a GraphQL response', `{"data":{"bets":{"items":[{"proof":${compact}}]}}}`],
    ['an array', `[${compact}]`],
  ])('is read from %s', (_, text) => {
    expect(parseReceiptText(text)).toEqual([receipt]);
  });

  it('includes a receipt outside the code fence', () => {
    expect(parseReceiptText(`${JSON.stringify(forgedReceipt)}\n\`\`\`\n${compact}\n\`\`\``)).toEqual([
      forgedReceipt,
      receipt,
    ]);
  });

  it.each([
    ['nothing', ' \n', 'no receipt'],
    ['an empty array', '[]', 'no receipt'],
    ['a null result', '{"data":{"bet":null}}', 'response has no receipt'],
    ['a GraphQL error', '{"data":null,"errors":[{"message":"Sign in"}]}', 'Sign in'],
    ['deep nesting', `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`, 'nested at most 32'],
    ['too many values', `[${'0,'.repeat(2_000_000)}0]`, 'at most 2000000 JSON values'],
  ])('is refused with %s', (_, text, message) => {
    expect(() => parseReceiptText(text)).toThrow(message);
  });

  it('is refused with an invalid bet or an oversized outcome, and fails with impossible rules', () => {
    expect(() => verifyReceipt({ ...coinReceipt, bets: Array(100_000).fill(0) })).toThrow(/^receipt.bets\[0\][^;]*$/);
    expect(() => verifyReceipt({ ...coinReceipt, outcome: 'x'.repeat(4_000_000) })).toThrow(/^receipt.outcome/);
    expect(verifyReceipt({ ...slotsReceipt, rules: { paytable: { onePair: 50 } } }).verdict).toBe('FAILED');
  });
});

describe('verify', () => {
  it('checks every receipt of an export', async () => {
    const { stdout, exitCode } = await runCommand(['verify', '--json', `${RELEASE_DIRECTORY}/receipts.jsonl`]);
    const expected = receipts.map(({ roundId, serverSeed }) => ({
      roundId,
      verdict: serverSeed ? 'VERIFIED' : 'UNREVEALED',
    }));
    expect(JSON.parse(stdout)).toMatchObject({ verdict: 'UNREVEALED', receipts: expected });
    expect(exitCode).toBe(2);
  });

  it.each([
    ['valid receipts', [], toJsonLines([coinReceipt, slotsReceipt]), 0, '2 verified, 0 failed'],
    [
      'a fenced response',
      [],
      `\`\`\`json\n${JSON.stringify({ data: { bet: { receipt: coinReceipt } } }, null, 2)}\n\`\`\``,
      0,
      'default rules',
    ],
    ['a forgery after an invalid line', [], toJsonLines([coinReceipt, {}, forgedReceipt]), 1, 'Line 3: coin'],
    ['a truncated last line', [], toJsonLines([coinReceipt, coinReceipt]).slice(0, -9), 3, 'Line 2: INVALID'],
    ['a missing file', ['missing.json'], '', 3, 'no such file'],
    ['an unknown flag', ['--jsno'], '', 3, 'unknown option'],
    ['empty input', [], '', 3, 'no receipt'],
    ['an oversized line', [], ' '.repeat(32_000_001), 3, 'at most 32000000 characters'],
  ])('reports %s', async (_, args, input, expectedExitCode, message) => {
    const { stdout, stderr, exitCode } = await runCommand(['verify', ...args], input);
    expect(stdout + stderr).toContain(message);
    expect(exitCode).toBe(expectedExitCode);
  });

  it('shows the seeds and an edited paytable that it took on trust', async () => {
    const { commitment, serverSeed, clientSeed, nonce, rules, bets } = slotsReceipt;
    const symbols = rules.paytable.symbols.map((symbol) => ({ ...symbol, fourAlike: 0, threeAlike: 0 }));
    const input = JSON.stringify({
      ...slotsReceipt,
      rules: { ...rules, paytable: { symbols, twoPairs: 0, onePair: 0, fourFruits: 0 } },
      bets: [{ ...bets[0], status: 'LOST', returned: 0 }],
    });
    const { stdout } = await runCommand(['verify'], input);
    for (const text of [
      commitment,
      serverSeed,
      clientSeed,
      `Nonce: ${nonce}`,
      'paytable.symbols[5].fourAlike is 0 (default: 500)',
    ])
      expect(stdout).toContain(text);
    expect(stdout).toContain("Verified under the receipt's own rules, which differ from the defaults");
    expect(JSON.parse((await runCommand(['verify', '--json'], input)).stdout)).toMatchObject({
      verdict: 'VERIFIED',
      trusted: {
        nonce,
        ruleDifferences: expect.arrayContaining([{ path: 'paytable.twoPairs', value: 0, defaultValue: 1.25 }]),
      },
    });
  });
});

it('simulate refuses oversized and ambiguous scenarios, and stays in step', async () => {
  const stream = { game: 'stream', serverSeed: 'a', clientSeed: 'b', nonce: 0, bounds: [1] };
  const input = toJsonLines([
    { ...stream, clientSeed: 'x'.repeat(500_000) },
    { ...stream, bounds: Array(100_001).fill(2) },
    { ...stream, note: 'x'.repeat(3_000_000) },
    { ...stream, nonce: JSON.rawJSON('1.000') },
    stream,
  ]).replaceAll('\n', '\r\n');
  const { stdout } = await runCommand(['simulate'], input);
  expect(stdout.split('\n').map(JSON.parse)).toMatchObject([
    ...['1: scenario.clientSeed', '2: scenario.bounds', '3: A scenario has at most', '4: 1.000 is ambiguous'].map(
      (message) => ({
        error: expect.stringContaining(`line ${message}`),
      }),
    ),
    { values: [0] },
  ]);
});

it.each(readdirSync(`${RELEASE_DIRECTORY}/rules`))('rules check accepts %s of release 0.1.0', async (file) => {
  expect(await runCommand(['rules', 'check', `${RELEASE_DIRECTORY}/rules/${file}`])).toMatchObject({ exitCode: 0 });
});

it('rules check and simulate read input in a code fence', async () => {
  const addFence = (text) => `\`\`\`json\r\n${text}\r\n\`\`\`\r\n`;
  const scenario = '{"game":"slots","stake":4,"reels":["apple","apple","peach","peach"]}';
  expect(await runCommand(['rules', 'check', '-'], addFence('{"games":{}}'))).toMatchObject({ exitCode: 0 });
  expect(await runCommand(['simulate'], addFence(scenario))).toMatchObject({ exitCode: 0, stdout: '{"returned":5}' });
});
