import { lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

// A symbolic link is made in one step together with its content, here the holder's pid.
const LOCK_PATH = '.cache/set-up.lock';
// After this long, the pid has probably been reused by another process.
const LOCK_EXPIRY_MS = 15 * 60_000;

function isHeld() {
  try {
    process.kill(Number(readlinkSync(LOCK_PATH)), 0);
    return Date.now() - lstatSync(LOCK_PATH).mtimeMs < LOCK_EXPIRY_MS;
  } catch (error) {
    return error.code !== 'ESRCH';
  }
}

function tryToLock() {
  try {
    symlinkSync(String(process.pid), LOCK_PATH);
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    if (isHeld()) return false;
    rmSync(LOCK_PATH, { force: true });
    return tryToLock();
  }
}

/** Runs `work` while no other set-up is running in this checkout. */
export async function withSetUpLock(work) {
  mkdirSync('.cache', { recursive: true });
  if (!tryToLock()) {
    console.error(`Waiting for another set-up to finish (if there is none, delete ${LOCK_PATH})...`);
    while (!tryToLock()) await sleep(200);
  }
  try {
    work();
  } finally {
    rmSync(LOCK_PATH, { force: true });
  }
}
