import { randomUUID } from 'node:crypto';
import { CasinoClient, replaceHouseSeed } from '#clients/sdk';
import { verifyReceipt } from '#core/verifier';
import { findApiUrl, START_COMMAND } from '#operations/local-servers';
import { describeVerification } from './verify.js';

interface Bet {
  readonly id: string;
  readonly status: string;
  readonly stake: number;
  readonly returned: number | null;
  readonly round: { readonly game: string; readonly closesAt: string | null; readonly outcome: object | null };
}

interface Settlement {
  readonly cursor: string;
  readonly kind: string;
  readonly wallet: { readonly available: number };
  readonly bets: readonly Bet[];
}

const OUTCOME = 'outcome { ... on SlotsOutcome { reels } ... on RouletteOutcome { pocket colour } }';
const BET = `... on Bet { id status stake returned round { game closesAt ${OUTCOME} } }`;
const STAKE = 10;

/** Calls a mutation, and turns a refusal into an error. */
async function mutate<Result>(client: CasinoClient, call: string, fields: string): Promise<Result> {
  const query = `mutation { result: ${call} { ${fields} ... on Refusal { message } } }`;
  const { result } = await client.request<{ result: Result & { message?: string } }>(query);
  if (result.message) throw new Error(result.message);
  return result;
}

function rotateSeed(client: CasinoClient): Promise<unknown> {
  return mutate(client, `rotateSeed(input: { clientSeed: "${randomUUID()}" })`, '__typename');
}

async function placeBet(client: CasinoClient, mutation: string, input: string): Promise<Bet> {
  const bet = await mutate<Bet>(
    client,
    `${mutation}(input: { ${input}, stake: ${STAKE}, requestId: "${randomUUID()}" })`,
    BET,
  );
  const seconds = Math.max(Math.round((Date.parse(bet.round.closesAt ?? '') - Date.now()) / 1_000) || 0, 0);
  console.log(`Staked ${bet.stake} on ${bet.round.game}. The draw is in ${seconds} s.`);
  return bet;
}

function awaitResults(client: CasinoClient, after: string, count: number): Promise<void> {
  const query = `subscription ($after: String) { playerEvents(after: $after) { cursor kind wallet { available } bets { ${BET} } } }`;
  let left = count;
  return new Promise((resolve, onError) => {
    const onEvent = ({ bets, wallet }: Settlement): void => {
      for (const { round, status, returned } of bets.filter((bet) => bet.status !== 'OPEN')) {
        const outcome = Object.values(round.outcome ?? {})
          .flat()
          .join(' ')
          .toLowerCase();
        console.log(
          `${round.game}: ${outcome}. ${status}, ${returned ?? 0} back. ${wallet.available} chips available.`,
        );
        if (--left === 0) resolve();
      }
    };
    client.subscribe(query, { after }, { onEvent, onError });
  });
}

/** Plays as any front end would, through the public API alone. */
export async function runDemo(options: { readonly url?: string; readonly room: string }): Promise<void> {
  const url = options.url ?? (await findApiUrl());
  const visitor = new CasinoClient({ url, retries: 1 });
  await visitor.request('{ serverTime }').catch((cause: unknown) => {
    throw new Error(`No casino answers at ${url}. Start one with \`${START_COMMAND}\`, or give --url.`, { cause });
  });
  const login = await mutate<{ token: string; player: { cursor: string } }>(
    visitor,
    'signInAsGuest(name: "Demo")',
    '... on Login { token player { cursor } }',
  );
  const client = new CasinoClient({ url, token: login.token });
  try {
    console.log(`Signed in to ${url} as a guest.`);
    await replaceHouseSeed(client, randomUUID());
    const room = `room: ${JSON.stringify(options.room)}`;
    const bets = [
      await placeBet(client, 'spinSlots', room),
      await placeBet(client, 'placeRouletteBet', `${room}, selection: "red"`),
    ];
    await awaitResults(client, login.player.cursor, bets.length);

    console.log('Rotating the seed, which reveals the one that the spin drew from.');
    await rotateSeed(client);
    for (const { id } of bets) {
      const { bet } = await client.request<{ bet: { receipt: unknown } }>(`{ bet(id: "${id}") { receipt } }`);
      const verification = verifyReceipt(bet.receipt);
      console.log(`\n${describeVerification(verification)}`);
      if (verification.verdict !== 'VERIFIED') process.exitCode = 1;
    }
  } finally {
    await client.close();
  }
}
