import { z } from 'zod';
import { truncate } from '#core/common';
import { GAMES } from '#core/games';
import { findGameRules, loadMinWindowMs, type RulesVersion, validateNewRules } from '#domain/rooms';
import { readDocument } from '../document.js';
import { formatTable, type JsonOption, printOutput } from '../output.js';

const MAX_REPORTED_ISSUES = 100;
const MAX_CELL_LENGTH = 300;

interface GameReturn {
  readonly game: string;
  readonly condition: string;
  readonly percent: number;
  readonly exact: string | null;
}

function listGameReturns(room: RulesVersion): GameReturn[] {
  return GAMES.flatMap((game) => {
    const rules = findGameRules(room, game);
    return (rules === undefined ? [] : game.returns.summary(rules as never)).map(([condition, value]) => ({
      game: game.id,
      condition,
      percent: typeof value === 'number' ? value : value.percent,
      exact: typeof value === 'number' ? null : `${value.numerator}/${value.denominator}`,
    }));
  });
}

export async function checkRules(file: string, options: JsonOption): Promise<void> {
  const { rules, issues } = validateNewRules(await readDocument(file), loadMinWindowMs());
  if (issues) {
    const faults = issues
      .slice(0, MAX_REPORTED_ISSUES)
      .map(({ path, message }) => ({ path: z.core.toDotPath(path), cause: message }));
    const rows = faults.map(({ path, cause }) =>
      [path || '(top level)', cause].map((cell) => truncate(cell, MAX_CELL_LENGTH)),
    );
    printOutput(
      options,
      { valid: false, faults },
      () => `The rules are not valid.\n\n${formatTable(['PATH', 'CAUSE'], rows)}`,
    );
    if (issues.length > faults.length)
      console.error(`These are the first ${faults.length} of ${issues.length} faults.`);
    process.exitCode = 1;
    return;
  }
  const returns = listGameReturns({ roomId: file, version: 0, rules });
  const rows = returns.map(({ game, condition, percent, exact }) => [
    game,
    condition,
    `${Number(percent.toFixed(7))}%`,
    exact,
  ]);
  printOutput(
    options,
    { valid: true, returns },
    () => `The rules are valid.\n\n${formatTable(['GAME', 'CASE', 'RETURN', 'EXACTLY'], rows)}`,
  );
}
