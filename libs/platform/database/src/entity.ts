import {
  Column,
  type ColumnOptions,
  DefaultNamingStrategy,
  getMetadataArgsStorage,
  type ValueTransformer,
} from 'typeorm';
import { toSafeInteger } from '#core/common';

export type EntityClass<Row extends object = object> = new () => Row;

export const toSnakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export class SnakeCaseNamingStrategy extends DefaultNamingStrategy {
  override columnName(propertyName: string): string {
    return toSnakeCase(propertyName);
  }
}

const safeIntegerTransformer: ValueTransformer = {
  from: (value: string | null) => (value === null ? null : toSafeInteger(value)),
  to: (value: unknown) => value,
};

const epochMsTransformer: ValueTransformer = {
  from: (value: Date | null) => value?.getTime() ?? null,
  to: (value: unknown) => (typeof value === 'number' ? new Date(value) : value),
};

/** A `bigint` column whose property is a safe integer. */
export const BigintColumn = (options: ColumnOptions = {}): PropertyDecorator =>
  Column({ ...options, type: 'bigint', transformer: safeIntegerTransformer });

/** A `timestamptz` column whose property is in epoch milliseconds. */
export const TimestampColumn = (options: ColumnOptions = {}): PropertyDecorator =>
  Column({ ...options, type: 'timestamptz', transformer: epochMsTransformer });

/** Every entity that this process has imported. Each lib declares its own, so this lib cannot list them. */
export function listEntities(): EntityClass[] {
  return getMetadataArgsStorage().tables.map(({ target }) => target as EntityClass);
}
