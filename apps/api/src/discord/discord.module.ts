import { Module } from '@nestjs/common';
import { MembershipMonitor } from './membership-monitor.js';

@Module({ providers: [MembershipMonitor] })
export class DiscordModule {}
