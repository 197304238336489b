// Installs and builds whatever is missing or stale. It runs on a fresh clone, so it can use nothing but Node.
import { fileURLToPath } from 'node:url';
import { build, isBuilt } from './build.js';
import { install, isInstalled } from './install.js';
import { withSetUpLock } from './lock.js';

const rebuild = process.argv.includes('--rebuild');
process.chdir(fileURLToPath(new URL('..', import.meta.url)));

try {
  if (Number.parseInt(process.versions.node) < 26) {
    throw new Error(`Node 26 or later is needed, and this is ${process.versions.node}.`);
  }
  if (rebuild || !isInstalled() || !isBuilt()) {
    await withSetUpLock(() => {
      if (!isInstalled()) install();
      build({ force: rebuild });
    });
  }
} catch (error) {
  console.error(`croupier: ${error.message}`);
  process.exitCode = 1;
}
