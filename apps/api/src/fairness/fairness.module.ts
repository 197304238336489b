import { Module } from '@nestjs/common';
import { FairnessResolver } from './fairness.resolver.js';
import { SeedService } from './seed.service.js';

@Module({ providers: [SeedService, FairnessResolver] })
export class FairnessModule {}
