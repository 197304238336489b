import { Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { AccessModule } from '../access/access.module.js';
import { HttpAdmission } from './http-admission.js';
import { limitsConfig } from './limits.config.js';
import { RateLimiterService } from './rate-limiter.service.js';

@Module({
  imports: [AccessModule, ConfigModule.forFeature(limitsConfig)],
  providers: [RateLimiterService, HttpAdmission],
  exports: [ConfigModule, RateLimiterService],
})
export class LimitsModule {}
