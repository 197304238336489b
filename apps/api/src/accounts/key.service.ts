import { Injectable } from '@nestjs/common';
import {
  type AuditContext,
  type ApiKey,
  createKey,
  type KeyKind,
  listKeys,
  type NewKey,
  revokeKey,
} from '#domain/players';
import { Database } from '#platform/database';

@Injectable()
export class KeyService {
  constructor(private readonly database: Database) {}

  listKeys(): Promise<ApiKey[]> {
    return listKeys(this.database);
  }

  createKey(kind: KeyKind, name: string, audit: AuditContext): Promise<NewKey> {
    return this.database.transaction((tx) => createKey(tx, audit, kind, name));
  }

  revokeKey(id: string, audit: AuditContext): Promise<ApiKey> {
    return this.database.transaction((tx) => revokeKey(tx, audit, id));
  }
}
