import type { LockedTransfer } from './locked-transfer.js';
import type { UnbelievaBoatResponse } from './unbelievaboat.js';

const RATE_LIMITED = "Waiting out UnbelievaBoat's rate limit.";
/** How long an outage may keep a transfer from starting. */
const OUTAGE_TIMEOUT_MS = 10 * 60_000;
const MIN_RETRY_DELAY_MS = 1_000;

/** Backs off during an outage. A put-back is owed to the player, so it never gives up. */
function retryOrFail(locked: LockedTransfer, cause: string): void {
  const ageMs = locked.now - locked.transfer.createdAt;
  if (ageMs >= OUTAGE_TIMEOUT_MS && locked.transfer.stage !== 'PUT_BACK') locked.fail(cause);
  else
    locked.retryIn(
      Math.max(MIN_RETRY_DELAY_MS, Math.round(Math.min(ageMs, OUTAGE_TIMEOUT_MS) / 4)),
      `${cause} Trying again.`,
    );
}

/** A guild's maximum balance can cut a withdrawal short, and the reply does not say so. */
function handleAppliedChange(locked: LockedTransfer, cashAfter: number): void {
  const { direction, stage, cash, cashBefore } = locked.transfer;
  if (direction === 'DEPOSIT' && stage === 'MOVE' && cashAfter < 0) locked.markOverdrawn(cashAfter);
  else if (direction === 'WITHDRAWAL' && cashBefore !== null && cashAfter - cashBefore < cash) {
    locked.update({ claim: null });
    locked.holdForOperator(
      `The cash went from ${cashBefore} to ${cashAfter}, but should have risen by ${cash}. An operator will check it.`,
    );
  } else locked.markApplied();
}

/** Handles the response to the GET. Nothing has been sent yet, so failing is always safe. */
export function handleBalanceResponse(locked: LockedTransfer, response: UnbelievaBoatResponse): void {
  const { direction, cash } = locked.transfer;
  if (response.kind === 'wait') locked.retryIn(response.waitMs, RATE_LIMITED);
  else if (response.kind === 'unknown' || response.kind === 'unsent') retryOrFail(locked, response.cause);
  else if (response.kind !== 'ok') locked.fail(response.cause);
  // An infinite balance would make chips from nothing, or swallow them.
  else if (!Number.isSafeInteger(response.cash))
    locked.fail('An infinite or inexact cash balance cannot be added to or taken from.');
  else if (direction === 'DEPOSIT' && response.cash < cash)
    locked.fail(`This needs ${cash} cash, and you have ${response.cash}.`);
  else locked.update({ stage: 'MOVE', cashBefore: response.cash, note: null });
}

/** Handles the response to the PATCH that holds the transfer's claim. */
export function handleUpdateResponse(locked: LockedTransfer, response: UnbelievaBoatResponse): void {
  const { stage } = locked.transfer;
  switch (response.kind) {
    case 'ok':
      handleAppliedChange(locked, response.cash);
      break;
    case 'unsent':
      retryOrFail(locked, response.cause);
      break;
    case 'wait':
      locked.retryIn(response.waitMs, RATE_LIMITED);
      break;
    case 'refused':
      if (stage === 'MOVE') locked.fail(response.cause);
      else {
        // The player is still owed the cash, so the transfer cannot simply fail.
        locked.update({ claim: null });
        locked.holdForOperator(`The deposit overdrew the cash, and could not be put back. ${response.cause}`);
      }
      break;
    case 'unknown':
      locked.holdForOperator(`${response.cause} An operator will check whether the cash moved.`);
  }
}
