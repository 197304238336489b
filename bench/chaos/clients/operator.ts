import { setTimeout as sleep } from 'node:timers/promises';
import type { FakeUnbelievaBoat } from '../../stand-ins/unbelievaboat.js';
import { LONGEST_FREEZE_MS } from '../casino/faults.js';
import type { Dice } from '../dice.js';
import type { Floor } from './floor.js';
import { type Line, NO_ANSWER } from './line.js';

interface HeldTransfer {
  readonly id: string;
  readonly attempt: number;
  readonly auditReason: string;
  readonly cashChange: number;
}

const RESOLVE = `mutation ($id: ID!, $attempt: Int!, $applied: Boolean!) {
  result: resolveTransfer(id: $id, attempt: $attempt, applied: $applied, reason: "Read the audit log") { __typename }
}`;
const VOID = 'mutation ($id: ID!) { result: voidRound(id: $id, reason: "The chaos run") { __typename } }';

/** Resolves held transfers by the stand-in's log. Like a real operator, it gives a slow call time to appear there. */
export async function resolveTransfers(line: Line, boat: FakeUnbelievaBoat, signal: AbortSignal): Promise<void> {
  const firstSeen = new Map<string, number>();
  while (!signal.aborted) {
    const held = await line.readAll<HeldTransfer>('transferReports', 'id attempt auditReason cashChange');
    for (const { id, attempt, auditReason, cashChange } of held) {
      const seenAt = firstSeen.get(`${id}/${attempt}`) ?? Date.now();
      firstSeen.set(`${id}/${attempt}`, seenAt);
      const applied = boat.auditLog.some(({ reason, cash }) => reason === auditReason && cash === cashChange);
      if (!applied && Date.now() - seenAt < LONGEST_FREEZE_MS / 2) continue;
      await line.ask({ query: RESOLVE, variables: { id, attempt, applied } });
    }
    await sleep(500);
  }
}

/** The players have chips before the cashier first starts, so its terms need a confirmation. */
export async function confirmCashierTerms(line: Line): Promise<void> {
  const { outstandingCash } = await line.ask<{ outstandingCash: string }>({
    query: '{ result: cashierTerms { outstandingCash } }',
  });
  await line.ask({
    query: `mutation { result: confirmCashierTerms(maxCash: "${outstandingCash}", reason: "Chaos") { __typename } }`,
  });
}

/** Now and then voids a round, racing its players and its timer. */
export async function voidRounds(line: Line, floor: Floor, dice: Dice): Promise<void> {
  while (floor.isOpen) {
    await sleep(dice.between(500, 2_000));
    const rounds = [...floor.openRounds.values()].filter((round) => !floor.voids.has(round));
    if (rounds.length === 0) continue;
    const id = dice.pick(rounds);
    const answer = await line.attempt<{ __typename: string }>({ query: VOID, variables: { id } });
    if (answer !== NO_ANSWER && answer.__typename === 'Refusal') continue;
    floor.voids.set(id, answer !== NO_ANSWER);
    if (answer !== NO_ANSWER) floor.report.counts.voids++;
  }
}
