import { type Api, type MutationResult, queryField, runMutation } from './api.js';
import { type Wallet, WALLET } from './fragments.js';
import { type Document, graphql } from './graphql.js';
import type { Message, TableRevision } from './message.js';
import type { ResultNotifier } from './result-notifier.js';

/** A parsed command line. */
export interface Command {
  readonly name: string;
  /** Chips or hours. */
  readonly amount?: number;
  readonly game?: string;
  readonly text?: string;
}

/** A command and its handler's dependencies. */
export interface Context extends Command {
  readonly api: Api;
  readonly notifier: ResultNotifier;
  readonly room: string;
  readonly requestId: string;
  readonly seen: TableRevision;
}

export type Handler = (context: Context) => Promise<Message>;

export interface CommandDefinition {
  /** Such as `GAME [CHIPS]`. Brackets mark an optional parameter, and `...` one that takes several words. */
  readonly parameters?: string;
  readonly description: string;
  /** Matches another spelling at the start of a line. */
  readonly alias?: RegExp;
  /** Validates an argument that is not GAME, CHIPS or HOURS. */
  readonly parseText?: (word: string) => string;
  readonly execute: Handler;
}

/** By name, in the order of the help text. */
export type Commands = Readonly<Record<string, CommandDefinition>>;

export type InputFields<Input> = NoInfer<Omit<Input, 'requestId'>> & { readonly requestId?: string };

/** Runs a mutation that takes `$input`. Its `requestId` defaults to the command's. */
export function sendInput<Data, Input>(
  { api, requestId }: Context,
  document: Document<Data, { input: Input }>,
  input: InputFields<Input>,
): Promise<MutationResult<Data>> {
  return runMutation(api, document, { input: { requestId, ...input } as Input });
}

const WALLET_QUERY = graphql(
  `
    query {
      me {
        wallet {
          ...Wallet
        }
      }
    }
  `,
  [WALLET],
);

export async function fetchWallet({ api }: Context): Promise<Wallet> {
  return (await queryField(api, WALLET_QUERY)).wallet;
}
