import { Injectable } from '@nestjs/common';
import {
  ALL_GAMES_OFF,
  type Room,
  RoomService,
  listRoomAdmins,
  checkRoomAdmin,
  listAdministeredRooms,
  type RulesVersion,
} from '#domain/rooms';
import { Database } from '#platform/database';
import type { PublicPlayerModel } from '../players/public-player.model.js';
import { type RoomModel, toRoomModel } from './room.model.js';

@Injectable()
export class RoomViewService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
  ) {}

  async listRooms(): Promise<RoomModel[]> {
    return this.toModels(await this.rooms.listRooms(this.database));
  }

  async findRoom(id: string): Promise<RoomModel | undefined> {
    const room = await this.rooms.findRoom(this.database, id);
    return room && (await this.toModels([room]))[0];
  }

  requireRoom(id: string): Promise<Room> {
    return this.rooms.requireRoom(this.database, id);
  }

  listAdministeredRooms(playerId: string): Promise<string[]> {
    return listAdministeredRooms(this.database, playerId);
  }

  async listAdmins(room: string, viewerId: string | undefined): Promise<PublicPlayerModel[]> {
    await checkRoomAdmin(this.database, viewerId, room);
    return listRoomAdmins(this.database, room);
  }

  async getPublishedRoom(current: RulesVersion): Promise<RoomModel> {
    return toRoomModel(await this.requireRoom(current.roomId), current);
  }

  private async toModels(rooms: readonly Room[]): Promise<RoomModel[]> {
    const ids = rooms.map(({ id }) => id);
    const lookup = await this.rooms.loadCurrentRules(this.database, ids);
    return rooms.map((room) =>
      toRoomModel(room, lookup.find(room.id) ?? { roomId: room.id, version: room.rulesVersion, rules: ALL_GAMES_OFF }),
    );
  }
}
