import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runStep } from './run.js';

const SHARED_INPUTS = ['package.json', 'package-lock.json', 'scripts/build.js'];
const WEB_APP = join('apps', 'web');
const WEB_LIBS = ['core', 'clients/sdk'];
const IGNORED_FILE_PATTERN = /\.(spec|fixture)\.tsx?$|schema\.d\.ts$/;

const listSourceFiles = (directories) =>
  directories
    .filter(existsSync)
    .flatMap((directory) => readdirSync(directory, { recursive: true }).map((path) => join(directory, path)))
    .filter((path) => !IGNORED_FILE_PATTERN.test(path) && statSync(path, { throwIfNoEntry: false })?.isFile())
    .sort();

/** Each is built only when its own inputs have changed. */
const BUILD_TARGETS = [
  {
    stamp: 'dist/.built-from',
    inputs: () => [
      'tsconfig.json',
      ...listSourceFiles(['apps', 'libs', 'bench']).filter((path) => !path.startsWith(WEB_APP)),
    ],
    build() {
      for (const directory of ['apps', 'libs', 'bench'])
        rmSync(join('dist', directory), { recursive: true, force: true });
      // Types are checked by `npm run typecheck`; skipping them here keeps a first start short.
      runStep('Compiling', process.execPath, ['node_modules/@typescript/native/bin/tsc', '--noCheck']);
      runStep('Bundling the workflows', process.execPath, ['dist/apps/worker/src/bundle-workflows.js']);
    },
  },
  {
    stamp: 'dist/.web-built-from',
    inputs: () => listSourceFiles([WEB_APP, ...WEB_LIBS.map((lib) => join('libs', lib))]),
    build() {
      const options = ['--configLoader', 'native', '--logLevel', 'warn'];
      runStep('Building the web casino', process.execPath, [
        'node_modules/vite/bin/vite.js',
        'build',
        WEB_APP,
        ...options,
      ]);
    },
  },
];

function computeFingerprint({ inputs }) {
  const hash = createHash('sha256');
  for (const path of [...SHARED_INPUTS, ...inputs()]) hash.update(`\0${path}\0`).update(readFileSync(path));
  return hash.digest('hex');
}

const isFresh = (target) =>
  existsSync(target.stamp) && readFileSync(target.stamp, 'utf8') === computeFingerprint(target);

export const isBuilt = () => BUILD_TARGETS.every(isFresh);

export function build({ force }) {
  for (const target of BUILD_TARGETS.filter((target) => force || !isFresh(target))) {
    // Taken first, so that a file saved during the build leaves it stale.
    const fingerprint = computeFingerprint(target);
    rmSync(target.stamp, { force: true });
    target.build();
    writeFileSync(target.stamp, fingerprint);
  }
}
