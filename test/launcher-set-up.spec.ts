import { cp, lstat, mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';

let project;
const resolveProjectPath = (path) => join(project, path);
const runSetUp = () => execa(process.execPath, [resolveProjectPath('scripts/set-up.js')], { reject: false });

// The real scripts, in a project of one source file that builds in a moment.
beforeAll(async () => {
  project = await mkdtemp(join(tmpdir(), 'croupier set-up '));
  await cp('scripts', resolveProjectPath('scripts'), { recursive: true });
  await symlink(await realpath('node_modules'), resolveProjectPath('node_modules'));
  await mkdir(resolveProjectPath('apps/worker/src'), { recursive: true });
  const files = {
    'package.json': { type: 'module' },
    'package-lock.json': { packages: { 'node_modules/not-installed': { version: '1.0.0' } } },
    'tsconfig.json': { compilerOptions: { rootDir: '.', outDir: 'dist', types: [], lib: ['es5'] }, include: ['apps'] },
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(resolveProjectPath(name), JSON.stringify(content));
  await writeFile(resolveProjectPath('apps/worker/src/bundle-workflows.ts'), 'console.log("first");');
  await mkdir(resolveProjectPath('apps/web'));
  await writeFile(resolveProjectPath('apps/web/index.html'), '<p>first</p>');
  await writeFile(
    resolveProjectPath('apps/web/vite.config.js'),
    'export default { build: { outDir: "../../dist/web", emptyOutDir: true } };',
  );
});

afterAll(() => rm(project, { recursive: true, force: true }));

test('two set-ups at once build once, keep off standard output, and leave a linked node_modules alone', async () => {
  const results = await Promise.all([runSetUp(), runSetUp()]);
  expect(results).toMatchObject([0, 1].map(() => ({ exitCode: 0, stdout: '' })));
  expect(results.filter(({ stderr }) => stderr.includes('Compiling'))).toHaveLength(1);
  expect((await lstat(resolveProjectPath('node_modules'))).isSymbolicLink()).toBe(true);
});

test('a current build is left as it is', async () => {
  expect(await runSetUp()).toMatchObject({ exitCode: 0, stderr: '' });
});

test('a changed source is rebuilt, even after a killed set-up left its lock', async () => {
  const killed = execa('true');
  await killed;
  await symlink(String(killed.pid), resolveProjectPath('.cache/set-up.lock'));
  await writeFile(resolveProjectPath('apps/worker/src/bundle-workflows.ts'), 'console.log("second");');
  expect(await runSetUp()).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining('web casino') });
  expect(await readFile(resolveProjectPath('dist/apps/worker/src/bundle-workflows.js'), 'utf8')).toContain('second');
});

test('a changed page is rebuilt by itself', async () => {
  await writeFile(resolveProjectPath('apps/web/index.html'), '<p>second</p>');
  expect(await runSetUp()).toMatchObject({ exitCode: 0, stderr: 'Building the web casino...' });
  expect(await readFile(resolveProjectPath('dist/web/index.html'), 'utf8')).toContain('second');
});

test('a failed build is not taken for a current one', async () => {
  await writeFile(resolveProjectPath('apps/worker/src/bundle-workflows.ts'), 'throw new Error("broken");');
  for (const result of [await runSetUp(), await runSetUp()]) {
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Bundling the workflows failed') });
  }
});
