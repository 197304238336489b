import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { WriteProbe } from './write-probe.js';

@Module({ controllers: [HealthController], providers: [WriteProbe] })
export class HealthModule {}
