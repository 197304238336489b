export interface ObservedBet {
  readonly id: string;
  readonly stake: number;
  readonly status: string;
  readonly returned: number | null;
}

export const BET_FIELDS = 'id stake status returned';

export const getRoundId = (betId: string): string => betId.slice(0, betId.indexOf('.'));

/** What a request is meant to bring about. */
export interface Intent {
  /** The new bets. */
  readonly stakes?: readonly number[];
  /** A move at a table, which its round's receipt must then show. */
  readonly isMove?: boolean;
  readonly isCancel?: boolean;
  readonly item?: string;
  /** The change to the player's chips, if it completes. */
  readonly transfer?: number;
}

export interface SentRequest extends Intent {
  readonly requestId: string;
  /** IN_DOUBT: the last attempt was refused, but an earlier one got no answer and may yet have taken effect. */
  outcome: 'ACCEPTED' | 'REFUSED' | 'IN_DOUBT';
  /** The ids of the bets or the transfer that each answer named. */
  readonly responses: string[][];
}

/** One player's requests, responses and events. It never takes a balance from the casino. */
export class ExpectedLedger {
  readonly requests: SentRequest[] = [];
  /** Every bet that an answer or an event has shown, each time that it was shown. */
  readonly observed: ObservedBet[] = [];
  /** The bets whose end an event has reported, once for each such event. */
  readonly endedBetIds: string[] = [];
  /** By round, as first shown. */
  readonly commitments = new Map<string, string>();

  recordCommitment({ id, commitment }: { id: string; commitment: string }): void {
    if (!this.commitments.has(id)) this.commitments.set(id, commitment);
  }
}
