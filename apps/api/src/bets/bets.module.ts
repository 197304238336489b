import { Module } from '@nestjs/common';
import { WageringModule } from '#domain/wagering';
import { BetsResolver } from './bets.resolver.js';

@Module({ imports: [WageringModule], providers: [BetsResolver] })
export class BetsModule {}
