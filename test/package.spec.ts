import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { resolve } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import ts from 'typescript';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
let paths;

beforeAll(async () => {
  const { stdout } = await execa('npm', ['pack', '--dry-run', '--json', '--ignore-scripts']);
  paths = JSON.parse(stdout)[0].files.map(({ path }) => path);
});

it('contains everything that `croupier start` runs', () => {
  const built = ['apps/api/src/main.js', 'apps/worker/src/main.js', 'workflow-bundle.js'];
  const expectedPaths = [manifest.bin.croupier, ...built.map((path) => `dist/${path}`), 'LICENSE', 'CHANGELOG.md'];
  expect(paths).toEqual(expect.arrayContaining(expectedPaths));
});

it('contains no sources, tests, benchmark, data or settings', () => {
  const allowed =
    /^(dist\/(apps|libs|web)\/|dist\/workflow-bundle\.js$|docs\/|[A-Z]+(\.md)?$|package\.json$|schema\.graphql$)/;
  expect(paths.filter((path) => !allowed.test(path) || /\.(spec|fixture)\./.test(path))).toEqual([]);
});

it('imports only packages that are installed with it', () => {
  const imported = paths
    .filter((path) => /^dist\/(apps|libs)\/.*\.js$/.test(path))
    .flatMap((path) => ts.preProcessFile(readFileSync(path, 'utf8')).importedFiles)
    .filter(({ fileName }) => !/^[.#]/.test(fileName) && !isBuiltin(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  expect(imported).toContain('@temporalio/worker');
  expect([...new Set(imported)].filter((name) => !(name in manifest.dependencies))).toEqual([]);
});

const { projects } = JSON.parse(readFileSync('nest-cli.json', 'utf8'));

it.each(Object.entries(projects))(
  'contains the file that `nest build %s` emits and `nest start` runs',
  (_name, project) => {
    const { sourceRoot, entryFile, compilerOptions } = project;
    const config = ts.getParsedCommandLineOfConfigFile(resolve(compilerOptions.tsConfigPath), undefined, ts.sys);
    const outputPath = `dist/${sourceRoot}/${entryFile}.js`;
    expect(config.errors).toEqual([]);
    expect(ts.getOutputFileNames(config, resolve(sourceRoot, `${entryFile}.ts`), false)).toContain(resolve(outputPath));
    expect(paths).toContain(outputPath);
  },
);
