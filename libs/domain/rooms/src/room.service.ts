import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { deduplicate, parseInput, assertDefined, quoteText, Refusal, createTextSchema } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { roomRulesSchema, type RulesVersion } from './room-rules.js';
import type { RoomEntity } from './room.entity.js';
import { roomsConfig } from './rooms.config.js';

export type Room = Omit<RoomEntity, 'allowance'>;

export interface RoomDraft {
  readonly id: string;
  readonly name: string;
  readonly rules: unknown;
}

/** The current rules of some rooms. */
export interface RoomLookup {
  find(roomId: string): RulesVersion | undefined;
  /** Refuses a room that does not exist, or whose rules are invalid. */
  require(roomId: string): RulesVersion;
}

const ROOM_ID = /^[a-z0-9][a-z0-9-]{0,31}$/;

const draftSchema = z.object({
  id: z.string().regex(ROOM_ID, 'must be up to 32 lower-case letters, digits and hyphens'),
  name: createTextSchema(64),
  rules: roomRulesSchema,
});

const selectAll = sql<Room>('SELECT id, name, rules_version FROM rooms ORDER BY id');
const selectByIds = sql<Room, [ids: readonly string[]]>('SELECT id, name, rules_version FROM rooms WHERE id = ANY($1)');
// The betting suspension is read with the rules, to save every stake a statement.
const selectCurrent = sql<Omit<Room, 'name'> & { stopReason: string | null }, [ids: readonly string[]]>(`
  SELECT id, rules_version, (SELECT reason FROM betting_suspension WHERE singleton) AS stop_reason FROM rooms WHERE id = ANY($1)`);
const selectRules = sql<{ rules: unknown }, [roomId: string, version: number]>(
  'SELECT rules FROM room_rules WHERE room_id = $1 AND version = $2',
);
const insertVersion = sql<{ version: number }, [id: string, name: string, rulesJson: string]>(`
  WITH room AS (
    INSERT INTO rooms (id, name, rules_version) VALUES ($1, $2, 1)
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, rules_version = rooms.rules_version + 1 RETURNING *
  )
  INSERT INTO room_rules (room_id, version, rules) SELECT id, rules_version, $3 FROM room RETURNING version`);

export const isRoomId = (text: string): boolean => ROOM_ID.test(text);

export const createUnknownRoomRefusal = (id: string): Refusal =>
  new Refusal('UNKNOWN_ROOM', `There is no room ${quoteText(id)}.`);

@Injectable()
export class RoomService {
  /** A published version never changes, so this cannot go stale. */
  private readonly versions = new LRUCache<string, RulesVersion>({ max: 1_000 });
  private readonly latestRules = new LRUCache<string, RulesVersion>({ max: 1_000 });

  /** The default suits callers that only read or publish rules. */
  constructor(@Inject(roomsConfig.KEY) private readonly config = { allowsFreeChips: false }) {}

  listRooms(db: Queryable): Promise<Room[]> {
    return db.query(selectAll);
  }

  async findRoom(db: Queryable, id: string): Promise<Room | undefined> {
    return isRoomId(id) ? (await db.query(selectByIds, [id]))[0] : undefined;
  }

  async requireRoom(db: Queryable, id: string): Promise<Room> {
    const room = await this.findRoom(db, id);
    if (!room) throw createUnknownRoomRefusal(id);
    return room;
  }

  /** Stores the rules with every default written out, so that a later release's defaults cannot change them. */
  async publishRules(tx: Transaction, draft: RoomDraft): Promise<RulesVersion> {
    const { id, name, rules } = parseInput(draftSchema, draft, 'room');
    const [row] = await tx.query(insertVersion, id, name, JSON.stringify(rules));
    const { version } = assertDefined(row, `new rules version of roomId=${id}`);
    return { roomId: id, version, rules, allowsFreeChips: this.config.allowsFreeChips };
  }

  /** As published, and not validated. */
  async getRawRules(db: Queryable, roomId: string, version: number): Promise<unknown> {
    return (await db.query(selectRules, roomId, version))[0]?.rules;
  }

  /** Missing or invalid rules are refused: there is no falling back to defaults. */
  async getRulesVersion(db: Queryable, roomId: string, version: number): Promise<RulesVersion> {
    const key = `${roomId}@${version}`;
    let found = this.versions.get(key);
    if (!found) {
      const parsed = roomRulesSchema.safeParse(await this.getRawRules(db, roomId, version));
      if (!parsed.success) {
        const cause = z.prettifyError(parsed.error);
        throw new Refusal('GAME_UNAVAILABLE', `Rules version ${version} of room ${roomId} is invalid: ${cause}`);
      }
      found = { roomId, version, rules: parsed.data, allowsFreeChips: this.config.allowsFreeChips };
      this.versions.set(key, found);
    }
    return found;
  }

  async getCurrentRules(db: Queryable, roomId: string): Promise<RulesVersion> {
    return (await this.loadCurrentRules(db, [roomId])).require(roomId);
  }

  async loadCurrentRules(db: Queryable, roomIds: readonly string[]): Promise<RoomLookup> {
    const found = new Map<string, RulesVersion>();
    const invalid = new Map<string, Refusal>();
    for (const { id, rulesVersion, stopReason } of await db.query(
      selectCurrent,
      deduplicate(roomIds).filter(isRoomId),
    )) {
      try {
        const room = await this.getRulesVersion(db, id, rulesVersion);
        this.latestRules.set(id, room);
        found.set(id, stopReason === null ? room : { ...room, stopReason });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        invalid.set(id, error);
      }
    }
    return {
      find: (roomId) => found.get(roomId),
      require(roomId) {
        const room = found.get(roomId);
        if (!room) throw invalid.get(roomId) ?? createUnknownRoomRefusal(roomId);
        return room;
      },
    };
  }

  /** Possibly stale: use it to choose a queue, never to decide a bet. */
  getCachedRules(roomId: string): RulesVersion | undefined {
    return this.latestRules.peek(roomId);
  }
}
