import { extractId } from '#platform/database';
import {
  type AccountReport,
  type OperatorAction,
  listOperatorActions,
  searchAccounts,
  setSuspended,
} from '#domain/players';
import { PlayerSuspensionService, TableHostModule } from '#domain/table-host';
import type { ChangeOptions, ListOptions } from '../options.js';
import { formatTime, type ListFormat, printOutput, sanitizeText, printList } from '../output.js';
import { createAuditContext, withTransaction, withCasino } from './context.js';

export interface ActionsOptions extends ListOptions {
  readonly subject?: string;
}

const PLAYERS: ListFormat<AccountReport> = {
  head: ['PLAYER', 'NAME', 'KIND', 'OUTSIDE ID', 'AVAILABLE', 'RESERVED', 'JOINED', 'SUSPENDED'],
  row: ({ id, name, kind, externalId, available, reserved, createdAt, suspended }) => {
    return [id, name, kind, externalId, available, reserved, formatTime(createdAt), suspended ? 'yes' : 'no'];
  },
  emptyMessage: 'No player matches.',
};

const ACTIONS: ListFormat<OperatorAction> = {
  head: ['WHEN', 'WHO', 'WHAT', 'SUBJECT', 'WHY'],
  row: ({ at, operator, action, subject, reason }) => [formatTime(at), operator, action, subject, reason],
  emptyMessage: 'Nothing is recorded.',
};

export function findPlayers(text: string, options: ListOptions): Promise<void> {
  return printList(options, PLAYERS, (limit) => withTransaction((tx) => searchAccounts(tx, text, { limit })));
}

export async function setPlayerSuspended(id: string, suspended: boolean, options: ChangeOptions): Promise<void> {
  const auditContext = createAuditContext(options.reason);
  const account = suspended
    ? await withCasino([TableHostModule], (app) =>
        app.get(PlayerSuspensionService).suspendPlayer(auditContext, extractId(id)),
      )
    : await withTransaction((tx) => setSuspended(tx, auditContext, extractId(id), false));
  printOutput(
    options,
    account,
    () => `${sanitizeText(account.name)} ${suspended ? 'is suspended' : 'can sign in again'}.`,
  );
}

export function listActions({ subject, ...options }: ActionsOptions): Promise<void> {
  return printList(options, ACTIONS, (limit) => withTransaction((tx) => listOperatorActions(tx, { subject, limit })));
}
