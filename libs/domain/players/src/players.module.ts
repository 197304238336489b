import { Module } from '@nestjs/common';
import { LoginService } from './login.service.js';
import { ConfigModule } from '@nestjs/config';
import { loginConfig } from './login.config.js';

@Module({ imports: [ConfigModule.forFeature(loginConfig)], providers: [LoginService], exports: [LoginService] })
export class PlayersModule {}
