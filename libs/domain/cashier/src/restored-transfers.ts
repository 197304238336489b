import { In } from 'typeorm';
import { type Transaction } from '#platform/database';
import { LockedTransfer } from './locked-transfer.js';
import { Transfer } from './transfer.entity.js';

/** Whatever stage a backup shows, the cash may have moved since. Returns the ids of all that now wait. */
export async function holdUnfinishedTransfers(tx: Transaction): Promise<string[]> {
  const where = { status: In(['PENDING', 'NEEDS_OPERATOR']) };
  const ids = (await tx.getRepository(Transfer).find({ where, order: { id: 'ASC' } })).map(({ id }) => id);
  for (const id of ids) {
    const locked = await LockedTransfer.lock(tx, id);
    locked.holdForOperator('The casino was restored from a backup. An operator will check whether the cash moved.');
  }
  return ids;
}
