import { Refusal } from '#core/common';
import { type DatabaseSession, type Queryable, sql, type Transaction } from '#platform/database';
import type { AuditContext, Player } from '#domain/players';
import { FREE_CHIP_KINDS } from './free-chips.js';
import type { RulesVersion } from './room-rules.js';
import { isRoomId } from './room.service.js';
import { RoomAdminEntity, RoomEntity } from './room.entity.js';

/** An operator, or with `adminId` a player who must be an admin of the room. */
export interface RoomAuditContext extends AuditContext {
  readonly adminId?: string;
}

const MAX_ADMINS = 50;

const selectAdmins = sql<Player, [roomId: string]>(`
  SELECT id, name, kind FROM room_admins JOIN players ON id = player_id WHERE room_id = $1 ORDER BY player_id`);

export async function listRoomAdmins(db: Queryable, roomId: string): Promise<Player[]> {
  return isRoomId(roomId) ? db.query(selectAdmins, roomId) : [];
}

export async function listAdministeredRooms(db: DatabaseSession, playerId: string): Promise<string[]> {
  const admins = await db.getRepository(RoomAdminEntity).find({ where: { playerId }, order: { roomId: 'ASC' } });
  return admins.map(({ roomId }) => roomId);
}

export async function checkRoomAdmin(db: DatabaseSession, adminId: string | undefined, roomId: string): Promise<void> {
  if (adminId === undefined || (await listAdministeredRooms(db, adminId)).includes(roomId)) return;
  throw new Refusal('NOT_ALLOWED', "This is for operators and the room's own admins.");
}

export async function saveAdmin(
  tx: Transaction,
  roomId: string,
  playerId: string,
  isAdmin: boolean,
): Promise<Player[]> {
  const repository = tx.getRepository(RoomAdminEntity);
  await (isAdmin
    ? repository.upsert({ roomId, playerId }, ['roomId', 'playerId'])
    : repository.delete({ roomId, playerId }));
  const admins = await listRoomAdmins(tx, roomId);
  if (admins.length > MAX_ADMINS) throw new Refusal('INVALID_INPUT', `A room has at most ${MAX_ADMINS} admins.`);
  return admins;
}

/** Makes these rules' free chips the most that the room's admins may give. */
export async function saveAllowance(tx: Transaction, { roomId, rules }: RulesVersion): Promise<void> {
  const allowance = { entryGrant: rules.entryGrant, misterGreen: rules.misterGreen };
  await tx.getRepository(RoomEntity).update(roomId, { allowance });
}

export async function checkAllowance(db: DatabaseSession, { roomId, rules }: RulesVersion): Promise<void> {
  const { allowance } = await db.getRepository(RoomEntity).findOneByOrFail({ id: roomId });
  for (const kind of FREE_CHIP_KINDS) {
    const [requested, allowed] = [rules[kind], allowance?.[kind]];
    if (!requested || (allowed && requested.chips <= allowed.chips && requested.cooldownMs >= allowed.cooldownMs))
      continue;
    const limit = allowed
      ? `at most ${allowed.chips} chips, with a cooldownMs of ${allowed.cooldownMs} or more`
      : 'only null';
    throw new Refusal('NOT_ALLOWED', `rules.${kind}: the operator allows ${limit}.`);
  }
}
