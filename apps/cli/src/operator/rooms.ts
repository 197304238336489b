import { stringify } from 'yaml';
import { Database } from '#platform/database';
import type { Player } from '#domain/players';
import { listRoomAdmins, listEnabledGames, RoomService, type RulesVersion } from '#domain/rooms';
import { RoomAdminModule, RoomAdminService } from '#operations/room-admin';
import { readDocument } from '../document.js';
import type { ChangeOptions } from '../options.js';
import { formatTable, type JsonOption, printOutput, sanitizeText } from '../output.js';
import { createAuditContext, withCasino } from './context.js';

export interface PublishOptions extends ChangeOptions {
  readonly room: string;
  readonly name?: string;
  readonly replaces?: number;
}

export interface AdminOptions extends ChangeOptions {
  readonly remove?: boolean;
}

const MODULES = [RoomAdminModule];

const formatList = (words: readonly string[]): string => words.join(', ') || 'none';
const formatAdminNames = (admins: readonly Player[]): string =>
  formatList(admins.map(({ id, name }) => `${name} (${id})`));

function printVersion(options: JsonOption, room: RulesVersion): void {
  const { roomId: id, version: rulesVersion } = room;
  const games = listEnabledGames(room);
  printOutput(
    options,
    { id, rulesVersion, games },
    () => `Room ${id} is at version ${rulesVersion}. Games: ${formatList(games)}.`,
  );
}

/** Prints what is stored even if it is invalid, since that is when it most needs editing. */
export function showRules(id: string, options: JsonOption): Promise<void> {
  return withCasino(MODULES, async (app) => {
    const [database, rooms] = [app.get(Database), app.get(RoomService)];
    const { rulesVersion } = await rooms.requireRoom(database, id);
    const rules = await rooms.getRawRules(database, id, rulesVersion);
    printOutput(options, rules, () => `# Room ${id}, rules version ${rulesVersion}\n${stringify(rules).trimEnd()}`);
  });
}

export async function publishRules(file: string, options: PublishOptions): Promise<void> {
  const { room: id, name, replaces: expectedVersion, reason } = options;
  const publication = { id, name, expectedVersion, rules: await readDocument(file) };
  printVersion(
    options,
    await withCasino(MODULES, (app) => app.get(RoomAdminService).publishRules(publication, createAuditContext(reason))),
  );
}

export function listRooms(options: JsonOption): Promise<void> {
  return withCasino(MODULES, async (app) => {
    const [database, rooms] = [app.get(Database), app.get(RoomService)];
    const found = await Promise.all(
      (await rooms.listRooms(database)).map(async (room) => {
        const current = (await rooms.loadCurrentRules(database, [room.id])).find(room.id);
        return {
          ...room,
          games: current ? listEnabledGames(current) : null,
          admins: await listRoomAdmins(database, room.id),
        };
      }),
    );
    const rows = found.map(({ id, name, rulesVersion, games, admins }) => [
      ...[id, name, rulesVersion, games ? formatList(games) : 'the rules are invalid', formatAdminNames(admins)],
    ]);
    printOutput(options, found, () => formatTable(['ROOM', 'NAME', 'VERSION', 'GAMES', 'ADMINS'], rows));
  });
}

export async function switchGame(room: string, game: string, on: boolean, options: ChangeOptions): Promise<void> {
  const auditContext = createAuditContext(options.reason);
  printVersion(
    options,
    await withCasino(MODULES, (app) => app.get(RoomAdminService).setGameEnabled(room, game, on, auditContext)),
  );
}

export async function setAdmin(room: string, player: string, options: AdminOptions): Promise<void> {
  const auditContext = createAuditContext(options.reason);
  const admins = await withCasino(MODULES, (app) =>
    app.get(RoomAdminService).setAdmin(room, player, !options.remove, auditContext),
  );
  printOutput(options, admins, () => sanitizeText(`Admins of ${room}: ${formatAdminNames(admins)}.`));
}
