import { getMetadataArgsStorage } from 'typeorm';
import { assert } from '#core/common';
import { type AnyRow, type ColumnType, isColumnType } from './array-literal.js';
import { type BulkWrite, defineBulkWrite } from './bulk-write.js';
import { type EntityClass, toSnakeCase } from './entity.js';

/** The set-based statements for one table, generated from its entity's metadata. */
export interface EntityWrites {
  readonly tableName: string;
  readonly insert: BulkWrite;
  /** Sets every column that is neither part of the primary key nor declared with `update: false`. */
  readonly update: BulkWrite;
  readonly upsert: BulkWrite;
  readonly delete: BulkWrite;
  readonly mutableProperties: ReadonlySet<string>;
  readonly getPrimaryKey: (row: AnyRow) => unknown;
}

interface EntityColumn {
  readonly property: string;
  readonly name: string;
  readonly type: ColumnType;
  readonly isPrimary: boolean;
  readonly isMutable: boolean;
}

const writesByEntity = new Map<EntityClass, EntityWrites>();

function listColumns(entity: EntityClass): EntityColumn[] {
  return getMetadataArgsStorage()
    .filterColumns(entity)
    .map(({ propertyName: property, options: { type, array, primary = false, update = true } }) => {
      assert(
        isColumnType(type) && !array,
        `${entity.name}.${property} has a column type that bulk writes cannot encode`,
      );
      return { property, name: toSnakeCase(property), type, isPrimary: primary, isMutable: update && !primary };
    });
}

function createEntityWrites(entity: EntityClass): EntityWrites {
  const tableName = getMetadataArgsStorage().filterTables(entity)[0]?.name;
  assert(tableName, `${entity.name} is not declared with @Entity(tableName)`);
  const columns = listColumns(entity);
  const keyColumns = columns.filter(({ isPrimary }) => isPrimary);
  const mutableColumns = columns.filter(({ isMutable }) => isMutable);
  const keyNames = keyColumns.map(({ name }) => name);
  const keyMatches = keyNames.map((name) => `${tableName}.${name} = given.${name}`).join(' AND ');
  const buildAssignments = (source: string): string =>
    mutableColumns.map(({ name }) => `${name} = ${source}.${name}`).join(', ');
  const buildInsert = (rows: string, names: string): string =>
    `INSERT INTO ${tableName} (${names}) SELECT * FROM ${rows}`;
  const createWrite = (written: readonly EntityColumn[], build: BulkWrite['build']): BulkWrite =>
    defineBulkWrite(Object.fromEntries(written.map(({ property, type }) => [property, type])), build);

  return {
    tableName,
    insert: createWrite(columns, buildInsert),
    update: createWrite(
      [...keyColumns, ...mutableColumns],
      (rows) => `UPDATE ${tableName} SET ${buildAssignments('given')} FROM ${rows} WHERE ${keyMatches}`,
    ),
    upsert: createWrite(
      columns,
      (rows, names) =>
        `${buildInsert(rows, names)} ON CONFLICT (${keyNames.join()}) DO UPDATE SET ${buildAssignments('excluded')}`,
    ),
    delete: createWrite(keyColumns, (rows) => `DELETE FROM ${tableName} USING ${rows} WHERE ${keyMatches}`),
    mutableProperties: new Set(mutableColumns.map(({ property }) => property)),
    // PostgreSQL stores no NUL in text, so the separator cannot occur in a key.
    getPrimaryKey:
      keyColumns.length === 1
        ? (row) => row[keyColumns[0]?.property ?? '']
        : (row) => keyColumns.map(({ property }) => row[property]).join('\0'),
  };
}

export function getEntityWrites(entity: EntityClass): EntityWrites {
  return writesByEntity.getOrInsertComputed(entity, createEntityWrites);
}
