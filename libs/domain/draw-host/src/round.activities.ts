import { Injectable } from '@nestjs/common';
import { assertDefined } from '#core/common';
import { Database, type Transaction } from '#platform/database';
import { type ActivityResult, WorkflowScheduler } from '#platform/scheduler';
import { RoomService } from '#domain/rooms';
import {
  beginRenewal,
  drawRound,
  type LockedRound,
  payNextChunk,
  refundNextChunk,
  renewTable,
  lockRound,
} from './round-transitions.js';

const ACTIVITY_ORDER = ['draw', 'settle', 'endResult', 'renew'] as const;

type ActivityName = (typeof ACTIVITY_ORDER)[number];

/** The next state change of a round. */
interface Transition {
  /** The activity that is not done until this has been applied. */
  readonly activity: ActivityName;
  /** Null if it is due at once. */
  readonly dueAt: number | null;
  apply(tx: Transaction): Promise<void> | void;
}

const NO_WORK_LEFT: ActivityResult = { done: true, waitMs: null };
const CALL_AGAIN: ActivityResult = { done: false, waitMs: 0 };

const isRequiredFor = (activity: ActivityName, next: Transition): boolean =>
  ACTIVITY_ORDER.indexOf(next.activity) <= ACTIVITY_ORDER.indexOf(activity);

/**
 * The activities of a paced round. Each is idempotent and safe to run concurrently: it locks the round and applies
 * every due transition up to its own, one per transaction. After `timeBudgetMs` it returns as not done.
 */
@Injectable()
export class RoundActivities {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    private readonly workflows: WorkflowScheduler,
  ) {}

  /** Closes betting and stores the outcome, or completes the refunds of a voided round. */
  draw(roundId: string, timeBudgetMs?: number): Promise<ActivityResult> {
    return this.runActivity('draw', roundId, timeBudgetMs);
  }

  /** Pays every open bet from the stored outcome. `waitMs` runs to the end of the result window, or of a solo renewal. */
  settle(roundId: string, timeBudgetMs?: number): Promise<ActivityResult> {
    return this.runActivity('settle', roundId, timeBudgetMs);
  }

  endResult(roundId: string, timeBudgetMs?: number): Promise<ActivityResult> {
    return this.runActivity('endResult', roundId, timeBudgetMs);
  }

  renew(roundId: string, timeBudgetMs?: number): Promise<ActivityResult> {
    return this.runActivity('renew', roundId, timeBudgetMs);
  }

  private async runActivity(activity: ActivityName, roundId: string, timeBudgetMs = Infinity): Promise<ActivityResult> {
    const deadline = performance.now() + timeBudgetMs;
    let result: ActivityResult;
    do result = await this.database.transaction((tx) => this.applyNextTransition(tx, activity, roundId));
    while (result === CALL_AGAIN && performance.now() < deadline);
    return result;
  }

  private async applyNextTransition(tx: Transaction, activity: ActivityName, roundId: string): Promise<ActivityResult> {
    const locked = await lockRound(tx, roundId);
    if (!locked) return NO_WORK_LEFT;
    const next = this.findNextTransition(locked);
    if (next && isRequiredFor(activity, next)) {
      if (next.dueAt !== null && (await tx.readClock()) < next.dueAt) {
        return { done: false, waitMs: next.dueAt - tx.now };
      }
      await next.apply(tx);
    } else {
      await tx.readClock();
    }

    const following = this.findNextTransition(locked);
    if (following && isRequiredFor(activity, following)) return CALL_AGAIN;
    // A paid one-player round has no transition left, but its workflow shows the renewal window.
    const dueAt = following ? (following.dueAt ?? tx.now) : locked.shared ? null : locked.round.renewsAt;
    if (dueAt === null) return NO_WORK_LEFT;
    return { done: true, waitMs: Math.max(dueAt - tx.now, 0) };
  }

  private findNextTransition(locked: LockedRound): Transition | undefined {
    const { round, shared } = locked;
    const { rooms, workflows } = this;
    if (round.status === 'OPEN') {
      const dueAt = assertDefined(round.closesAt, `closesAt of roundId=${round.id}`);
      return { activity: 'draw', dueAt, apply: (tx) => drawRound(tx, locked, rooms) };
    }
    if (round.endedAt === null) {
      return round.status === 'VOIDED'
        ? { activity: 'draw', dueAt: null, apply: (tx) => refundNextChunk(tx, locked) }
        : { activity: 'settle', dueAt: null, apply: (tx) => payNextChunk(tx, locked, rooms) };
    }
    if (shared?.current?.round !== round) return undefined;
    return shared.table.phase === 'RESULT'
      ? { activity: 'endResult', dueAt: round.resultEndsAt, apply: (tx) => beginRenewal(tx, locked) }
      : { activity: 'renew', dueAt: round.renewsAt, apply: (tx) => renewTable(tx, locked, rooms, workflows) };
  }
}
