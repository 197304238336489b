import { describeAmbiguousNumber, findAmbiguousJsonNumber } from '#core/common';
import { playScenario } from '#core/games';
import { isCodeFence, readLines } from './input.js';
import { writeStdout } from './stdout.js';

const MAX_LINE_LENGTH = 1_000_000;

function parseScenario(line: string): unknown {
  if (line.length > MAX_LINE_LENGTH) throw new Error(`A scenario has at most ${MAX_LINE_LENGTH} characters.`);
  const json = line.trim();
  const literal = findAmbiguousJsonNumber(json);
  if (literal !== undefined) throw new Error(describeAmbiguousNumber(literal));
  return JSON.parse(json);
}

/** A malformed line yields an error line, so that output line N matches input line N. */
export async function simulateScenarios(file: string | undefined): Promise<void> {
  for await (const { line, lineNumber } of readLines(file, MAX_LINE_LENGTH)) {
    if (line.length <= MAX_LINE_LENGTH && (line.trim() === '' || isCodeFence(line))) continue;
    let answer: object;
    try {
      answer = playScenario(parseScenario(line));
    } catch (error) {
      answer = { error: `line ${lineNumber}: ${(error as Error).message}` };
      process.exitCode = 1;
    }
    await writeStdout(`${JSON.stringify(answer)}\n`);
  }
}
