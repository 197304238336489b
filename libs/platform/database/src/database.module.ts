import { type DynamicModule, Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { createDatabaseConfig, type DatabaseConfig } from './database.config.js';
import { Database } from './database.js';

const connectDatabase = (config: DatabaseConfig): Promise<Database> =>
  Database.connect(config.DATABASE_URL, config.CROUPIER_DATABASE_CONNECTIONS);

@Module({})
export class DatabaseModule {
  static forRoot(environment = process.env): DynamicModule {
    const config = createDatabaseConfig(environment);
    return {
      module: DatabaseModule,
      global: true,
      imports: [ConfigModule.forFeature(config)],
      providers: [{ provide: Database, inject: [config.KEY], useFactory: connectDatabase }],
      exports: [Database],
    };
  }
}
