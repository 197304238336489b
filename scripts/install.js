import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runStep } from './run.js';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function hasPackage(directory, { version, optional }) {
  const manifest = join(directory, 'package.json');
  return existsSync(manifest) ? readJson(manifest).version === version : optional;
}

export function isInstalled() {
  // A linked node_modules belongs to some other checkout, and installing would empty it under its owner.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  // npm writes this file last, so an interrupted install lacks it.
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const locked = Object.entries(readJson('package-lock.json').packages);
  return locked.every(([directory, entry]) => directory === '' || hasPackage(directory, entry));
}

export function install() {
  runStep('Installing packages', 'npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']);
}
