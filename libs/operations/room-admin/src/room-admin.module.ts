import { Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { roomsConfig, RoomsModule } from '#domain/rooms';
import { RoomAdminService } from './room-admin.service.js';

@Module({
  imports: [ConfigModule.forFeature(roomsConfig), RoomsModule],
  providers: [RoomAdminService],
  exports: [RoomAdminService],
})
export class RoomAdminModule {}
