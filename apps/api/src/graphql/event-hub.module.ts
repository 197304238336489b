import { Module } from '@nestjs/common';
import { EventHub } from '#platform/events';

@Module({ providers: [EventHub], exports: [EventHub] })
export class EventHubModule {}
