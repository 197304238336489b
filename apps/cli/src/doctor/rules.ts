import { Refusal } from '#core/common';
import { Database } from '#platform/database';
import { RoomService } from '#domain/rooms';
import { CROUPIER_COMMAND } from '#operations/local-servers';
import { fail, ok, type CheckOutcome } from './check-result.js';

async function listRuleErrors(database: Database): Promise<{ roomCount: number; errors: string[] }> {
  const rooms = new RoomService();
  const roomIds = (await rooms.listRooms(database)).map(({ id }) => id);
  const lookup = await rooms.loadCurrentRules(database, roomIds);
  const errors = roomIds.flatMap((roomId) => {
    try {
      lookup.require(roomId);
      return [];
    } catch (error) {
      if (error instanceof Refusal) return [error.message];
      throw error;
    }
  });
  return { roomCount: roomIds.length, errors };
}

/** A room whose stored rules this release rejects offers no game. */
export async function checkRoomRules(databaseUrl: string): Promise<CheckOutcome> {
  const database = await Database.connect(databaseUrl, 1);
  const { roomCount, errors } = await listRuleErrors(database).finally(() => database.onApplicationShutdown());
  return errors.length === 0
    ? ok(`Valid in every room (${roomCount}).`)
    : fail(`${errors.join(' ').replace(/\s+/g, ' ')}. Replace them with: ${CROUPIER_COMMAND} rules publish`);
}
