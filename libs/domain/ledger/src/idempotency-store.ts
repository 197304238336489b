import { parseInput, quoteText, Refusal, requestIdSchema } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { IdempotencyKeyEntity } from './idempotency-key.entity.js';

export interface IdempotentRequest {
  readonly playerId: string;
  readonly requestId: string;
  /** The operation and its arguments, which distinguish a retry from another request with the same id. */
  readonly fingerprint: string;
}

interface StoredRequest<Result> extends IdempotentRequest {
  readonly at: number;
  readonly result: Result;
}

const selectRequests = sql<StoredRequest<object>, [playerIds: readonly string[], requestIds: readonly string[]]>(`
  SELECT found.* FROM unnest($1::uuid[], $2::text[]) AS requested (player_id, request_id),
  LATERAL (SELECT * FROM idempotency_keys WHERE player_id = requested.player_id AND request_id = requested.request_id LIMIT 1) AS found`);

const getMapKey = ({ playerId, requestId }: IdempotentRequest): string => playerId + requestId;

/** `fingerprint` starts with the operation's name. Refuses a malformed id. */
export function createIdempotentRequest(
  playerId: string,
  requestId: string,
  fingerprint: readonly unknown[],
): IdempotentRequest {
  return {
    playerId,
    requestId: parseInput(requestIdSchema, requestId, 'requestId'),
    fingerprint: JSON.stringify(fingerprint),
  };
}

/** A request made on a player's behalf. No player can send an id with a tab, so theirs cannot collide with it. */
export function scopeRequestToSender(sender: string, request: IdempotentRequest): IdempotentRequest {
  return { ...request, requestId: `${sender}\t${request.requestId}` };
}

/** Undefined unless a request with this id was accepted. */
export async function findRequestResult(
  db: Queryable,
  playerId: string,
  requestId: string,
): Promise<object | undefined> {
  if (!requestIdSchema.safeParse(requestId).success) return undefined;
  return (await db.query(selectRequests, [playerId], [requestId]))[0]?.result;
}

/** The accepted requests among those of a transaction. A refused request is not recorded, so its id stays free. */
export class IdempotencyStore<Result extends object> {
  private constructor(
    private readonly tx: Transaction,
    private readonly recorded: Map<string, StoredRequest<Result>>,
  ) {}

  /** Read after locking the players' wallets: a copy of a request that committed first is then sure to be seen. */
  static async load<Result extends object>(
    tx: Transaction,
    requests: readonly IdempotentRequest[],
  ): Promise<IdempotencyStore<Result>> {
    const playerIds = requests.map(({ playerId }) => playerId);
    const requestIds = requests.map(({ requestId }) => requestId);
    const rows = (await tx.query(selectRequests, playerIds, requestIds)) as StoredRequest<Result>[];
    return new IdempotencyStore(tx, new Map(rows.map((row) => [getMapKey(row), row])));
  }

  /** The original result, if `request` is a retry. Call it before applying any other rule. */
  findPreviousResult(request: IdempotentRequest): Result | undefined {
    const first = this.recorded.get(getMapKey(request));
    if (!first || first.fingerprint === request.fingerprint) return first?.result;
    throw new Refusal(
      'REQUEST_ID_REUSED',
      `Request id ${quoteText(request.requestId)} was used for a different request.`,
    );
  }

  recordResult({ playerId, requestId, fingerprint }: IdempotentRequest, result: Result): void {
    const row = { playerId, requestId, fingerprint, result, at: this.tx.now };
    this.recorded.set(getMapKey(row), row);
    this.tx.insert(IdempotencyKeyEntity, row);
  }
}
