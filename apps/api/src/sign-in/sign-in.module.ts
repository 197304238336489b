import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { DiscordSignInController } from './discord-sign-in.controller.js';
import { GuestPolicy } from './guest-policy.js';
import { SignInResolver } from './sign-in.resolver.js';
import { SignInService } from './sign-in.service.js';

@Module({
  imports: [AccessModule, LimitsModule],
  controllers: [DiscordSignInController],
  providers: [GuestPolicy, SignInService, SignInResolver],
})
export class SignInModule {}
