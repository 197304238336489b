import { Module } from '@nestjs/common';
import { PresenceService } from './presence.service.js';
import { RoomService } from './room.service.js';
import { ConfigModule } from '@nestjs/config';
import { roomsConfig } from './rooms.config.js';

@Module({
  imports: [ConfigModule.forFeature(roomsConfig)],
  providers: [PresenceService, RoomService],
  exports: [PresenceService, RoomService],
})
export class RoomsModule {}
