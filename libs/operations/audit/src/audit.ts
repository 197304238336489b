import { assertDefined } from '#core/common';
import { type Database, sql, type Transaction } from '#platform/database';
import { findGame } from '#core/games';
import { requireGameRules, RoomService } from '#domain/rooms';
import type { Bet } from '#domain/wagering';
import { checkLedger } from './ledger-checks.js';
import { type Account, checkCounterparties } from './counterparties.js';
import { Finding } from './finding.js';
import { type GameReturns, ReturnsTally } from './returns.js';
import { checkRound } from './round-checks.js';
import { readBetChunks, readStoredRounds } from './stored-rounds.js';

export interface AuditReport {
  readonly passed: boolean;
  readonly rounds: number;
  readonly findings: readonly Finding[];
  readonly accounts: readonly Account[];
  readonly returns: readonly GameReturns[];
}

type OnProgress = (step: string) => void;

// Connections are set up for keyed lookups, and the ledger checks scan whole tables.
const allowScans = sql(`
  SELECT set_config(name, 'on', true) FROM unnest('{enable_seqscan, enable_hashjoin, enable_mergejoin}'::text[]) AS name
  UNION ALL SELECT set_config('work_mem', '64MB', true)`);

async function checkRounds(
  tx: Transaction,
  onProgress: OnProgress,
): Promise<{ finding: Finding; rounds: number; returns: GameReturns[] }> {
  const finding = new Finding('Every outcome and payout follows from its seeds');
  const tally = new ReturnsTally();
  const rooms = new RoomService();
  let rounds = 0;
  for await (const page of readStoredRounds((read) => read(tx))) {
    for (const stored of page) {
      const { round, bets } = stored;
      try {
        const game = assertDefined(findGame(round.game), `game=${round.game}`);
        const rules = requireGameRules(await rooms.getRulesVersion(tx, round.roomId, round.rulesVersion), game);
        const checkBet = checkRound(stored, game, rules, finding);
        const checkChunk = (chunk: readonly Bet[]): void => {
          for (const bet of chunk) {
            checkBet(bet);
            tally.add(game, rules as object, bet);
          }
        };
        if (bets) checkChunk(bets);
        else for await (const chunk of readBetChunks(tx, round.id)) checkChunk(chunk);
      } catch (error) {
        finding.add(`round ${round.id} cannot be recomputed: ${(error as Error).message}`);
      }
    }
    onProgress(`${(rounds += page.length)} rounds recomputed`);
  }
  return { finding, rounds, returns: tally.report() };
}

/** Checks one snapshot of the database, so play can go on meanwhile. It changes and locks nothing. */
export function runAudit(database: Database, onProgress: OnProgress = () => undefined): Promise<AuditReport> {
  return database.readSnapshot(async (tx) => {
    const { finding: roundFinding, rounds, returns } = await checkRounds(tx, onProgress);
    await tx.query(allowScans);
    const ledgerFindings = await checkLedger(tx, onProgress);
    const { finding: accountFinding, accounts } = await checkCounterparties(tx);
    const findings = [...ledgerFindings, accountFinding, roundFinding];
    return { passed: findings.every(({ faultCount }) => faultCount === 0), rounds, findings, accounts, returns };
  });
}
