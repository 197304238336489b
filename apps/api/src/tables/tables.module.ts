import { Module } from '@nestjs/common';
import { TableHostModule } from '#domain/table-host';
import { MyTablesResolver } from './my-tables.resolver.js';

@Module({ imports: [TableHostModule], providers: [MyTablesResolver] })
export class TablesModule {}
