import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertDefined } from '#core/common';
import { createPrivateDirectory } from './files.js';
import { LogFile } from './log-file.js';
import { stopOrphanedProcess, STOP_GRACE_MS, writePidFile } from './pid-file.js';

const READY_TIMEOUT_MS = 120_000;
const MAX_TAIL_LINES = 15;

export interface Account {
  uid: number;
  gid: number;
}

export interface LaunchOptions {
  /** The process's name in messages. */
  name: string;
  /** Where its pid file and its log are kept. */
  directory: string;
  command: string[];
  env: NodeJS.ProcessEnv;
  stopSignal: 'SIGINT' | 'SIGTERM';
  /** A line of output that shows it to be ready, or the message 'ready' from a Node child, or a clean exit. */
  readyOn: RegExp | 'message' | 'exit';
  cwd?: string;
  account?: Account;
  /** An open file or directory that the process gets as descriptor 4. */
  descriptor?: number;
  onLine?: (line: string) => void;
  /** Aborts a start that is in progress. */
  signal?: AbortSignal;
}

export interface RunningProcess {
  pid: number;
  /** Resolves when the process has ended for any reason, with a description of the exit. */
  ended: Promise<string>;
  stop: () => Promise<void>;
}

/** A busy API's requests would outlive the young generation that Node picks on a small machine. */
export const API_NODE_FLAGS = ['--max-semi-space-size=32'];

export const getPidFilePath = (directory: string): string => join(directory, 'process.pid');

export const getLogFilePath = (directory: string): string => join(directory, 'output.log');

/**
 * Executes the command, leaving a subshell that reads descriptor 3. A line ends the subshell. If the descriptor
 * just closes, this process has died without stopping its child, perhaps by SIGKILL, and the subshell stops it instead.
 */
const buildWatchdogScript = (signal: string): string =>
  `(read -r _ <&3 || kill -s ${signal.replace('SIG', '')} $$) >/dev/null 2>&1 4<&- 5<&- & exec "$@" 3<&-`;

/** Starts a process that cannot outlive this one, and waits until it is ready. */
export async function launchProcess(options: LaunchOptions): Promise<RunningProcess> {
  const { name, directory, stopSignal, readyOn, signal } = options;
  await createPrivateDirectory(directory);
  await stopOrphanedProcess(getPidFilePath(directory), stopSignal);
  signal?.throwIfAborted();
  const child = spawn('/bin/sh', ['-c', buildWatchdogScript(stopSignal), name, ...options.command], {
    ...options.account,
    cwd: options.cwd,
    env: options.env,
    // Out of the terminal's process group, so that Ctrl-C reaches only the parent, which stops things in order.
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', options.descriptor ?? 'ignore', readyOn === 'message' ? 'ipc' : 'ignore'],
  });
  await once(child, 'spawn');
  const log = new LogFile(getLogFilePath(directory));
  const running = createProcessHandle(child, log, stopSignal);
  const { lastLines, ready } = captureOutput(child, log, options);
  const settled = new AbortController();
  try {
    await writePidFile(getPidFilePath(directory), running.pid);
    const failure = await Promise.race([
      ready,
      running.ended.then((reason) => (readyOn === 'exit' && child.exitCode === 0 ? undefined : reason)),
      sleep(READY_TIMEOUT_MS, `was not ready after ${READY_TIMEOUT_MS / 1000} s`, {
        signal: AbortSignal.any(signal ? [signal, settled.signal] : [settled.signal]),
      }),
    ]);
    if (!failure) return running;
    const output = options.onLine ? [] : lastLines;
    throw new Error(
      [`${name} ${failure} while starting. Its log is ${getLogFilePath(directory)}`, ...output].join('\n  '),
    );
  } catch (error) {
    await running.stop();
    throw error;
  } finally {
    settled.abort();
  }
}

function createProcessHandle(child: ChildProcess, log: LogFile, stopSignal: NodeJS.Signals): RunningProcess {
  const watchdogPipe = child.stdio[3] as NodeJS.WritableStream;
  watchdogPipe.on('error', () => undefined);
  const closed = new Promise((resolve) => child.once('close', resolve));
  const ended = once(child, 'exit').then(async () => {
    watchdogPipe.end('\n');
    // Its last output may still be in the pipes, which its own children can hold open for longer.
    await Promise.race([closed, sleep(1000, undefined, { ref: false })]);
    await log.close();
    return child.signalCode ? `was killed by ${child.signalCode}` : `exited with code ${String(child.exitCode)}`;
  });
  return {
    pid: assertDefined(child.pid, 'pid of the spawned process'),
    ended,
    stop: async () => {
      child.kill(stopSignal);
      const killTimer = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS);
      await ended;
      clearTimeout(killTimer);
    },
  };
}

function captureOutput(
  child: ChildProcess,
  log: LogFile,
  options: LaunchOptions,
): { lastLines: string[]; ready: Promise<undefined> } {
  const { readyOn, onLine } = options;
  const lastLines: string[] = [];
  const ready = new Promise<undefined>((resolve) => {
    child.on('message', (message) => {
      if (message === 'ready') resolve(undefined);
    });
    for (const input of [child.stdout, child.stderr] as Readable[]) {
      createInterface({ input }).on('line', (line) => {
        log.writeLine(line);
        if (lastLines.push(line) > MAX_TAIL_LINES) lastLines.shift();
        onLine?.(line);
        if (readyOn instanceof RegExp && readyOn.test(line)) resolve(undefined);
      });
    }
  });
  return { lastLines, ready };
}
