import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import { parseInput, Refusal, toInputRefusal } from '#core/common';
import { Database, sql, type Transaction } from '#platform/database';
import { GAMES } from '#core/games';
import { type Player, recordOperatorAction, requireAccount } from '#domain/players';
import {
  checkAllowance,
  checkRoomAdmin,
  DEFAULT_ROOMS,
  gameIdSchema,
  saveAdmin,
  saveAllowance,
  listEnabledGames,
  type RoomAuditContext,
  type RoomDraft,
  RoomService,
  type RulesVersion,
  createUnknownRoomRefusal,
  roomsConfig,
  validateNewRules,
} from '#domain/rooms';
import { ensurePacedTable, findPace } from '#domain/draw-host';

export interface RulesPublication extends Omit<RoomDraft, 'name'> {
  /** Without one, the room must exist, and keeps its name. */
  readonly name?: string | null;
  /** The version that this replaces; 0 for a room that must not exist yet. */
  readonly expectedVersion?: number | null;
}

// Serializes changes to rooms. Bets only read the table, so the lock never blocks one.
const lockRoomList = sql('LOCK TABLE rooms IN SHARE ROW EXCLUSIVE MODE');

/** Changes to a room by an operator or room admin. Open rounds keep their rules version. */
@Injectable()
export class RoomAdminService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    @Inject(roomsConfig.KEY) private readonly config: Pick<ConfigType<typeof roomsConfig>, 'minWindowMs'>,
  ) {}

  /** Creates the room, or replaces all its rules with a new version. */
  publishRules(
    { id, name, rules: input, expectedVersion }: RulesPublication,
    actor: RoomAuditContext,
  ): Promise<RulesVersion> {
    return this.runAsRoomAdmin(id, actor, async (tx) => {
      const current = await this.rooms.findRoom(tx, id);
      const version = current?.rulesVersion ?? 0;
      if (version !== (expectedVersion ?? version)) {
        const found = version === 0 ? 'does not exist' : `exists, and is at rules version ${version}`;
        throw new Refusal('RULES_CHANGED', `The room ${found}.`);
      }
      name ??= current?.name;
      if (name === undefined) {
        const { code, message } = createUnknownRoomRefusal(id);
        throw new Refusal(code, `${message} Give it a name to create it.`);
      }
      const { rules, issues } = validateNewRules(input, this.config.minWindowMs);
      if (issues) throw toInputRefusal(issues, ['room', 'rules']);
      const room = await this.publishWithTables(tx, { id, rules, name });
      await (actor.adminId === undefined ? saveAllowance(tx, room) : checkAllowance(tx, room));
      await recordOperatorAction(tx, actor, 'publish rules', `${id}@${room.version}`);
      return room;
    });
  }

  /** A disabled game keeps its settings. A game that the room never had is enabled with the defaults. */
  setGameEnabled(id: string, gameId: string, isEnabled: boolean, actor: RoomAuditContext): Promise<RulesVersion> {
    const game = parseInput(gameIdSchema, gameId, 'game');
    return this.runAsRoomAdmin(id, actor, async (tx) => {
      const { name } = await this.rooms.requireRoom(tx, id);
      const current = await this.rooms.getCurrentRules(tx, id);
      if (listEnabledGames(current).includes(game) === isEnabled) return current;
      const { games, switchedOff } = current.rules;
      const rules = {
        ...current.rules,
        games: { ...games, [game]: games[game] ?? {} },
        switchedOff: isEnabled ? switchedOff.filter((other) => other !== game) : [...switchedOff, game],
      };
      const room = await this.publishWithTables(tx, { id, name, rules });
      await recordOperatorAction(tx, actor, `switch ${game} ${isEnabled ? 'on' : 'off'}`, `${id}@${room.version}`);
      return room;
    });
  }

  /** Returns the room's admins. */
  setAdmin(id: string, playerId: string, isAdmin: boolean, actor: RoomAuditContext): Promise<Player[]> {
    return this.runAsRoomAdmin(id, actor, async (tx) => {
      await this.rooms.requireRoom(tx, id);
      await requireAccount(tx, playerId);
      await recordOperatorAction(tx, actor, isAdmin ? 'add room admin' : 'remove room admin', `${id}/${playerId}`);
      return saveAdmin(tx, id, playerId, isAdmin);
    });
  }

  async createDefaultRooms(): Promise<void> {
    await this.database.transaction(async (tx) => {
      await tx.query(lockRoomList);
      for (const draft of DEFAULT_ROOMS) {
        if (!(await this.rooms.findRoom(tx, draft.id)))
          await saveAllowance(tx, await this.publishWithTables(tx, draft));
      }
    });
  }

  private async runAsRoomAdmin<T>(
    id: string,
    actor: RoomAuditContext,
    work: (tx: Transaction) => Promise<T>,
  ): Promise<T> {
    // Checked before the lock so that only admins queue for it, and after it in case the role was revoked meanwhile.
    await checkRoomAdmin(this.database, actor.adminId, id);
    return this.database.transaction(async (tx) => {
      await tx.query(lockRoomList);
      await checkRoomAdmin(tx, actor.adminId, id);
      return work(tx);
    });
  }

  /** Publishes the rules and creates the paced tables that they require. */
  private async publishWithTables(tx: Transaction, draft: RoomDraft): Promise<RulesVersion> {
    const room = await this.rooms.publishRules(tx, draft);
    for (const game of GAMES) {
      if (game.shape === 'draw' && findPace(room, game)) await ensurePacedTable(tx, room.roomId, game);
    }
    return room;
  }
}
