import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { resolveCallerPath } from '#operations/local-servers';
import { withTarget } from './target.js';

export async function createBackup(file: string): Promise<void> {
  const path = resolveCallerPath(file);
  if (existsSync(path)) throw new Error(`${path} already exists. Give each backup a name of its own.`);
  // Renamed once complete, and readable only by its owner.
  const temporaryPath = `${path}.${randomUUID()}.partial`;
  await writeFile(temporaryPath, '', { mode: 0o600, flag: 'wx' });
  try {
    await withTarget({ create: false }, async (target) => {
      if (!(await target.hasCasino())) throw new Error('The database holds no casino.');
      console.error('Dumping the database...');
      await target.run('pg_dump', ['--format=custom', `--file=${temporaryPath}`]);
    });
    await rename(temporaryPath, path);
    // pg_dump has synced the contents. The name must be durable too before a caller deletes older backups.
    await using directory = await open(dirname(path));
    await directory.sync();
  } finally {
    await rm(temporaryPath, { force: true });
  }
  console.log(`Wrote ${path}. It holds seeds that are still secret, so let no player read it.`);
}
