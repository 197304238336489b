import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, CasinoClient } from '#clients/sdk';
import { Refusal, type RefusalCode } from '#core/common';
import { findApiUrl } from '#operations/local-servers';
import { Conversation, type Message, createMessage } from '#clients/text';
import { sanitizeText } from '../output.js';
import { Screen } from './screen.js';

export interface PlayOptions {
  readonly url?: string;
  readonly guest?: string;
  readonly room: string;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** After this long the process exits, and the server's idle timeout releases the seats. */
const SHUTDOWN_TIMEOUT_MS = 15_000;
const LOCAL_COMMAND_HELP = [
  'wait - pause until your spins and roulette bets are settled',
  'quit - leave your tables and go',
];

async function signIn(url: string, guest: string | undefined): Promise<string> {
  const token = process.env.CROUPIER_TOKEN?.trim();
  if (token && guest === undefined) return token;
  const visitor = new CasinoClient({ url, retries: 1 });
  const { result } = await visitor.request<{ result: { token: string } | { code: RefusalCode; message: string } }>(
    'mutation ($name: String!) { result: signInAsGuest(name: $name) { ... on Login { token } ... on Refusal { code message } } }',
    { name: guest ?? 'Guest' },
  );
  if ('code' in result) throw new Refusal(result.code, result.message);
  return result.token;
}

function toStartupError(url: string, error: unknown): Error {
  if (!(error instanceof Refusal || error instanceof ApiError)) return new Error(`No casino answers at ${url}.`);
  const needsLogin = error.code === 'GUESTS_DISABLED' || error.code === 'UNAUTHENTICATED';
  return new Error(
    sanitizeText(needsLogin ? 'Set CROUPIER_TOKEN to a valid login token to play here.' : error.message),
  );
}

export async function runTextClient({ url: given, guest, room }: PlayOptions): Promise<void> {
  const url = given ?? (await findApiUrl());
  if (!/^https?:\/\//.test(url)) throw new Error('--url must start with http:// or https://.');
  const fail = (error: unknown): never => {
    throw toStartupError(url, error);
  };
  const client = new CasinoClient({ url, token: await signIn(url, guest).catch(fail) });
  const seen: Record<string, number> = {};
  const show = (message: Message): Promise<void> => {
    Object.assign(seen, message.seen);
    return screen.show(message);
  };
  const conversation = new Conversation(client, room, {
    onNotification: show,
    onFault: (error) => console.error(sanitizeText(String(error))),
  });
  const { name } = await conversation.open().catch(fail);

  const stopping = new AbortController();
  const isStopping = (): boolean => stopping.signal.aborted;
  const stop = (): void => {
    stopping.abort();
    screen.close();
    setTimeout(() => process.exit(1), SHUTDOWN_TIMEOUT_MS).unref();
  };
  const screen = new Screen(stop);
  // A closing terminal sends SIGHUP twice, and people press Ctrl-C twice. Neither may abort the shutdown.
  for (const signal of SIGNALS) process.on(signal, stop);
  // Node aborts if it exits by itself while its terminal is gone, so a hang-up ends by the signal, as is usual.
  process.once('SIGHUP', () => {
    process.once('exit', () => process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP'));
  });
  // Seats must be released even if standard output is closed.
  process.stdout.removeAllListeners('error').on('error', stop);

  const run = async (line: string): Promise<void> => show(await conversation.handleCommand(line, randomUUID(), seen));
  const awaitResults = async (): Promise<void> => {
    while (conversation.hasPendingResult && !isStopping()) await sleep(100);
  };
  try {
    await show(createMessage(`Welcome, ${name}. Type "help" for the commands, and "quit" to go.`));
    await run('enter');
    await run('rules');
    for await (const line of screen.lines) {
      const word = line.trim().toLowerCase();
      if (isStopping() || word === 'quit' || word === 'exit') break;
      if (word === 'wait') await awaitResults();
      else if (word) await run(line);
      await show(word === 'help' ? createMessage(...LOCAL_COMMAND_HELP) : createMessage());
    }
  } finally {
    await show(await conversation.leaveTables(randomUUID()));
    if (conversation.hasPendingResult)
      await show(createMessage('Your open bets settle whether or not you stay. Ctrl-C skips the wait.'));
    await awaitResults();
    await run('balance');
    screen.close();
    await conversation.close();
    await client.close();
  }
}
