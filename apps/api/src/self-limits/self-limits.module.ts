import { Module } from '@nestjs/common';
import { SelfLimitsResolver } from './self-limits.resolver.js';
import { SelfLimitsService } from './self-limits.service.js';

@Module({ providers: [SelfLimitsService, SelfLimitsResolver] })
export class SelfLimitsModule {}
