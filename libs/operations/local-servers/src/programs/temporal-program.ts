import { mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { assertDefined } from '#core/common';
import { getCacheDirectory, fillCache, installFromConda, isCached } from './cache.js';
import { MissingProgramError } from './missing-program-error.js';

/** Older servers drop the summaries that name workflows, timers and activities in the UI. */
const MIN_SERVER_MINOR_VERSION = 27;

async function findInstalledProgram(): Promise<string | undefined> {
  for (const program of (await which('temporal', { all: true, nothrow: true })) ?? []) {
    const { stdout } = await execa(program, ['--version'], { reject: false });
    if (Number(/server 1\.(\d+)/i.exec(stdout)?.[1]) >= MIN_SERVER_MINOR_VERSION) return program;
  }
  return undefined;
}

/** The SDK downloads the program only as a step of starting a server, so one is started and stopped. */
async function downloadWithSdk(directory: string): Promise<void> {
  console.error(`Downloading Temporal with its SDK into ${directory} (first time only)`);
  await mkdir(directory);
  process.env.TEMPORAL_VERSION_CHECK_DISABLED = '1';
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  const environment = await TestWorkflowEnvironment.createLocal({
    server: { executable: { type: 'cached-download', downloadDir: directory }, startupTimeout: '1 minute' },
  });
  await environment.teardown();
  const downloaded = (await readdir(directory)).find((name) => name.startsWith('temporal'));
  await rename(join(directory, assertDefined(downloaded, 'the downloaded program')), join(directory, 'temporal'));
}

/** The path of the `temporal` command: the machine's own if it has one, else conda-forge's, else the SDK's. */
export async function findTemporalProgram(signal?: AbortSignal): Promise<string> {
  const installed = await findInstalledProgram();
  if (installed) return installed;
  const [prefix, download] = [getCacheDirectory('temporalio-cli'), getCacheDirectory('temporal-download')];
  const failures: Record<string, unknown> = {};
  try {
    if (!isCached(download)) {
      await installFromConda(prefix, 'temporalio-cli', signal);
      return join(prefix, 'bin', 'temporal');
    }
  } catch (error) {
    signal?.throwIfAborted();
    failures['conda-forge'] = error;
  }
  try {
    await fillCache(download, () => downloadWithSdk(download));
    return join(download, 'temporal');
  } catch (error) {
    const command =
      process.platform === 'darwin'
        ? 'brew install temporal'
        : 'curl -sSf https://temporal.download/cli.sh | sh, and add ~/.temporalio/bin to the PATH';
    throw new MissingProgramError('The Temporal CLI', { ...failures, "the SDK's download": error }, [
      `Install it with: ${command}`,
      'Or set TEMPORAL_ADDRESS to a server of your own.',
    ]);
  }
}
