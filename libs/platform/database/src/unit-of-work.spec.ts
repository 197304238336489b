import { expect, it } from '@jest/globals';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { defineBulkWrite } from './bulk-write.js';
import { getEntityWrites } from './entity-writes.js';
import { ConflictingWriteError, UnitOfWork } from './unit-of-work.js';

@Entity('accounts')
class Account {
  @PrimaryColumn('text') id: string;
  @Column({ type: 'text', update: false }) owner: string;
  @Column('int') balance: number;
}

const writes = getEntityWrites(Account);
const createAccount = (id = 'a') => ({ id, owner: 'ann', balance: 0 });

it('merges an update into the buffered insert of the same row', () => {
  const [unit, row] = [new UnitOfWork(), createAccount()];
  unit.insert(Account, row);
  unit.update(Account, row, { balance: 5 });
  expect(unit.takePendingWrites()).toEqual([[writes.insert, [{ ...createAccount(), balance: 5 }]]]);
  expect(unit).toMatchObject({ changeCount: 2, hasPendingWrites: false });
});

it('keeps the last of several upserts and deletes of a primary key', () => {
  const unit = new UnitOfWork();
  unit.upsert(Account, createAccount('a'));
  unit.delete(Account, { id: 'a' });
  unit.delete(Account, { id: 'b' });
  unit.upsert(Account, createAccount('b'));
  expect(unit.takePendingWrites()).toEqual([
    [writes.upsert, [createAccount('b')]],
    [writes.delete, [{ id: 'a' }]],
  ]);
});

it.each([
  ['insert', 'insert'],
  ['insert', 'delete'],
  ['update', 'update'],
  ['update', 'upsert'],
  ['delete', 'update'],
])('rejects %s followed by %s of another copy of the row', (first, second) => {
  const unit = new UnitOfWork();
  unit[first](Account, createAccount(), {});
  expect(() => unit[second](Account, createAccount(), {})).toThrow(ConflictingWriteError);
});

it.each(['id', 'owner'])('rejects an update of the immutable property %s and leaves the row unchanged', (property) => {
  const row = createAccount();
  expect(() => new UnitOfWork().update(Account, row, { [property]: 'x' })).toThrow('is not updatable');
  expect(row).toEqual(createAccount());
});

it('buffers one row per key of a custom write', () => {
  const [unit, row, write] = [new UnitOfWork(), createAccount(), defineBulkWrite({ id: 'text' }, () => '')];
  unit.write(write, row, 'a');
  expect(unit.getPendingRow(write, 'a')).toBe(row);
  expect(() => unit.write(write, createAccount(), 'a')).toThrow(ConflictingWriteError);
});
