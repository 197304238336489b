import { Injectable } from '@nestjs/common';
import { parseInput, Refusal } from '#core/common';
import { Database, readClock, type Transaction } from '#platform/database';
import {
  type Balance,
  updateWalletAttributes,
  type LockedWallet,
  lockWalletOrRefuse,
  type RoomLocation,
  createIdempotentRequest,
  readWallet,
  scopeRequestToSender,
  IdempotencyStore,
  type Wallet,
} from '#domain/ledger';
import { grantIfDue, getNextGrantTime } from './free-chips.js';
import { findLocation } from './locations.js';
import { locationSchema, type RulesVersion } from './room-rules.js';
import { RoomService } from './room.service.js';

export interface PresenceRequest {
  readonly playerId: string;
  readonly room: string;
  /** The integration that is reporting on the player. Omitted if the player reports. */
  readonly reportedBy?: string;
}

export interface EnterRoomRequest extends PresenceRequest {
  readonly requestId: string;
  /** Without one, the player stays where they were in the room. */
  readonly location?: string | null;
}

export interface PresenceStatus {
  readonly room: string;
  readonly location: string | null;
  readonly nextGrantAt: number | null;
}

export interface EnterRoomOutcome extends PresenceStatus {
  readonly granted: number;
  readonly wallet: Balance;
}

function checkReporter({ roomId, rules }: RulesVersion, reportedBy: string | null): void {
  if (rules.locationsReportedBy === reportedBy) return;
  const reporter = rules.locationsReportedBy ? `the integration ${rules.locationsReportedBy}` : 'players themselves';
  throw new Refusal('NOT_ALLOWED', `In room ${roomId}, only ${reporter} can say where a player is.`);
}

function setLocation(tx: Transaction, wallet: LockedWallet, roomId: string, location?: RoomLocation): void {
  const locations = [
    ...(wallet.locations ?? []).filter(({ room }) => room !== roomId),
    ...(location ? [location] : []),
  ];
  updateWalletAttributes(tx, wallet, { locations: locations.length > 0 ? locations : null });
}

/** Entering and leaving. Both hold the wallet's lock, so they are serialized with stakes and with each other. */
@Injectable()
export class PresenceService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
  ) {}

  /** Pays the room's entry grant if it is due. Safe to call at every visit, reconnection and command. */
  enterRoom(entry: EnterRoomRequest): Promise<EnterRoomOutcome> {
    const { playerId, room: roomId, reportedBy = null } = entry;
    const location = parseInput(locationSchema.nullable(), entry.location ?? null, 'location');
    const own = createIdempotentRequest(playerId, entry.requestId, ['enter', roomId, location]);
    const request = reportedBy === null ? own : scopeRequestToSender(`integration ${reportedBy}`, own);

    return this.database.transaction(async (tx) => {
      const wallet = await lockWalletOrRefuse(tx, playerId);
      const log = await IdempotencyStore.load<{ granted: number }>(tx, [request]);
      let result = log.findPreviousResult(request);
      const room = await this.rooms.getCurrentRules(tx, roomId);
      await tx.readClock();
      if (!result) {
        if (location !== null || reportedBy !== null) checkReporter(room, reportedBy);
        if (location !== null) setLocation(tx, wallet, roomId, { room: roomId, location, reportedBy });
        result = { granted: grantIfDue(tx, wallet, room) };
        log.recordResult(request, result);
      }
      return { ...toPresenceStatus(room, wallet, tx.now), ...result, wallet };
    });
  }

  /** Takes the player out of their location. Their open stakes play on. */
  leaveRoom({ playerId, room: roomId, reportedBy }: PresenceRequest): Promise<PresenceStatus> {
    return this.database.transaction(async (tx) => {
      const wallet = await lockWalletOrRefuse(tx, playerId);
      const room = await this.rooms.getCurrentRules(tx, roomId);
      checkReporter(room, reportedBy ?? null);
      setLocation(tx, wallet, roomId);
      return toPresenceStatus(room, wallet, await tx.readClock());
    });
  }

  async getStatus(playerId: string, roomId: string): Promise<PresenceStatus> {
    const room = await this.rooms.getCurrentRules(this.database, roomId);
    return toPresenceStatus(room, await readWallet(this.database, playerId), await readClock(this.database));
  }
}

function toPresenceStatus(room: RulesVersion, wallet: Wallet, now: number): PresenceStatus {
  return {
    room: room.roomId,
    location: findLocation(room, wallet) ?? null,
    nextGrantAt: getNextGrantTime(room, wallet, now),
  };
}
