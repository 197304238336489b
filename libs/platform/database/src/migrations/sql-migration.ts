import type { MigrationInterface, QueryRunner } from 'typeorm';

/** TypeORM orders migrations by the 13-digit time at the end of their names. */
export function sqlMigration(name: string, statements: string): new () => MigrationInterface {
  return class implements MigrationInterface {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      await runner.query(statements);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations only go forward, because going back would lose chips.'));
    }
  };
}
