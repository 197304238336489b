import { z } from 'zod';
import { parseInput } from '#core/common';
import { createKey, listKeys, revokeKey } from '#domain/players';
import type { ChangeOptions } from '../options.js';
import { formatTable, formatTime, type JsonOption, printOutput } from '../output.js';
import { createAuditContext, withTransaction } from './context.js';

const kindSchema = z
  .string()
  .toUpperCase()
  .pipe(z.enum(['OPERATOR', 'INTEGRATION'], 'must be operator or integration'));

export async function issueKey(kindText: string, name: string, options: ChangeOptions): Promise<void> {
  const kind = parseInput(kindSchema, kindText, 'kind');
  const created = await withTransaction((tx) => createKey(tx, createAuditContext(options.reason), kind, name));
  // The secret alone goes to standard output, so that a script can capture it.
  if (!options.json) console.error(`Made key ${created.key.id}. Its secret is shown only this once:`);
  printOutput(options, created, () => created.secret);
}

export async function showKeys(options: JsonOption): Promise<void> {
  const keys = await withTransaction(listKeys);
  const rows = keys.map((key) => [key.id, key.kind, key.name, formatTime(key.createdAt), formatTime(key.revokedAt)]);
  printOutput(options, keys, () =>
    keys.length > 0 ? formatTable(['KEY', 'KIND', 'NAME', 'CREATED', 'REVOKED'], rows) : 'There are no keys yet.',
  );
}

export async function revokeKeyById(id: string, options: ChangeOptions): Promise<void> {
  const key = await withTransaction((tx) => revokeKey(tx, createAuditContext(options.reason), id.trim().toLowerCase()));
  printOutput(options, key, () => `Revoked key ${key.id}, held by ${key.name}.`);
}
