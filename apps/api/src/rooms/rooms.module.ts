import { Module } from '@nestjs/common';
import { WageringModule } from '#domain/wagering';
import { RoomAdminModule } from '#operations/room-admin';
import { PresenceResolver } from './presence.resolver.js';
import { RoomAdminResolver } from './room-admin.resolver.js';
import { RoomViewService } from './room-view.service.js';
import { RoomsResolver } from './rooms.resolver.js';

@Module({
  imports: [WageringModule, RoomAdminModule],
  providers: [RoomViewService, PresenceResolver, RoomAdminResolver, RoomsResolver],
})
export class RoomsApiModule {}
