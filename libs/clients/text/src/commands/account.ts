import { Refusal } from '#core/common';
import { queryField, REFUSAL, runMutation, runQuery } from '../api.js';
import { type Context, fetchWallet, type Handler, sendInput } from '../context.js';
import { formatChips, formatCount, formatEnumName, formatSigned } from '../format.js';
import { BET, WALLET, type Wallet } from '../fragments.js';
import { graphql, type ResultOf } from '../graphql.js';
import { createMessage } from '../message.js';
import { formatBalance, formatPosition } from '../results.js';

const LIMITS = graphql(`
  fragment Limits on SelfLimits {
    dailyLoss
    leftToday
    breakEndsAt
    pending {
      dailyLoss
      from
    }
  }
`);
const LIMITS_QUERY = graphql(
  `
    query {
      me {
        limits {
          ...Limits
        }
      }
    }
  `,
  [LIMITS],
);
const SET_LIMIT = graphql(
  `
    mutation ($chips: Chips) {
      setDailyLossLimit(chips: $chips) {
        ...Limits
        ...Refusal
      }
    }
  `,
  [LIMITS, REFUSAL],
);
const TAKE_BREAK = graphql(
  `
    mutation ($hours: Int!, $extendOnly: Boolean!) {
      takeBreak(hours: $hours, extendOnly: $extendOnly) {
        ...Limits
        ...Refusal
      }
    }
  `,
  [LIMITS, REFUSAL],
);
const HISTORY = graphql(
  `
    query {
      bets(first: 10) {
        items {
          ...Bet
        }
      }
    }
  `,
  [BET],
);
const STATISTICS = graphql(`
  query {
    me {
      statistics {
        game
        rounds
        staked: exactStaked
        returned: exactReturned
        net: exactNet
      }
    }
  }
`);
const LEADERBOARD = graphql(`
  query {
    leaderboard(first: 10) {
      rank
      net: exactNet
      player {
        name
      }
    }
  }
`);
const FAIRNESS = graphql(`
  query {
    fairness
    me {
      seedPair {
        commitment
        nextCommitment
        clientSeed
        nextNonce
      }
    }
  }
`);
const RECEIPT = graphql(`
  query {
    bets(first: 1) {
      items {
        receipt
      }
    }
  }
`);
const ENTER_ROOM = graphql(
  `
    mutation ($input: EnterRoomInput!) {
      enterRoom(input: $input) {
        ... on OwnRoomEntry {
          granted
          wallet {
            ...Wallet
          }
        }
        ...Refusal
      }
    }
  `,
  [WALLET, REFUSAL],
);
const ROTATE_SEED = graphql(
  `
    mutation ($input: RotateSeedInput!) {
      rotateSeed(input: $input) {
        ... on Rotation {
          revealed {
            serverSeed
          }
          active {
            commitment
          }
        }
        ...Refusal
      }
    }
  `,
  [REFUSAL],
);

const applyFallback = (lines: string[], fallback: string): string[] => (lines.length > 0 ? lines : [fallback]);

/** Clients collapse spaces and replace unsafe characters, which would corrupt a seed. JSON escapes are unaffected. */
const toEscapedJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[^!-_a-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const showBalance: Handler = async (context) => createMessage(formatBalance(await fetchWallet(context)));

function sendRoomEntry(context: Context): Promise<{ granted: number; wallet: Wallet }> {
  return sendInput(context, ENTER_ROOM, { room: context.room, location: context.text });
}

const formatGrant = (granted: number): string[] =>
  granted > 0 ? [`The house gives you ${formatChips(granted)}.`] : [];

export const enterRoom: Handler = async (context) => {
  const { granted, wallet } = await sendRoomEntry(context);
  return createMessage(...formatGrant(granted), formatBalance(wallet));
};

/** Ignores a refused room entry, so that the balance and the cashier stay available. */
export const claimFreeChips: Handler = async (context) => {
  try {
    return createMessage(...formatGrant((await sendRoomEntry(context)).granted));
  } catch (error) {
    if (error instanceof Refusal) return createMessage();
    throw error;
  }
};

export const showHistory: Handler = async ({ api }) => {
  const { items } = await queryField(api, HISTORY);
  return createMessage(
    ...applyFallback(
      items.map((bet) => `${formatEnumName(bet.round.game)}: ${formatPosition(bet)}`),
      'You have made no bets yet.',
    ),
  );
};

export const showStatistics: Handler = async ({ api }) => {
  const { statistics } = await queryField(api, STATISTICS);
  const lines = statistics.map(
    ({ game, rounds, staked, returned, net }) =>
      `${formatEnumName(game)}: ${formatCount(rounds, 'round')}, staked ${staked}, paid back ${returned}, net ${formatSigned(BigInt(net))}.`,
  );
  return createMessage(...applyFallback(lines, 'You have finished no rounds yet.'));
};

export const showLeaderboard: Handler = async ({ api }) => {
  const entries = await queryField(api, LEADERBOARD);
  return createMessage(
    ...applyFallback(
      entries.map(({ rank, net, player }) => `${rank}. ${player.name}: ${formatSigned(BigInt(net))}`),
      'Nobody is ranked yet.',
    ),
  );
};

export const showFairness: Handler = async ({ api }) => {
  const { fairness: explanation, me } = await runQuery(api, FAIRNESS);
  const { commitment, nextCommitment, clientSeed, nextNonce } = me.seedPair;
  return createMessage(
    ...explanation.split(/\n+/),
    `Commitment: ${commitment}`,
    `Next commitment: ${nextCommitment}`,
    `Client seed: ${clientSeed}, next nonce ${nextNonce}`,
  );
};

export const rotateSeed: Handler = async ({ api, text, requestId }) => {
  const { revealed, active } = await runMutation(api, ROTATE_SEED, { input: { clientSeed: text ?? requestId } });
  return createMessage(`Revealed server seed: ${revealed.serverSeed}`, `New commitment: ${active.commitment}`);
};

export const showReceipt: Handler = async ({ api }) => {
  const { items } = await queryField(api, RECEIPT);
  return createMessage(
    ...applyFallback(
      items.map((bet) => toEscapedJson(bet.receipt)),
      'You have made no bets yet.',
    ),
  );
};

function formatLimits({ dailyLoss, leftToday, breakEndsAt, pending }: ResultOf<typeof LIMITS>): string[] {
  return [
    dailyLoss === null
      ? 'You have no daily loss limit.'
      : `Your daily loss limit is ${formatChips(dailyLoss)}, with ${leftToday ?? 0} left today.`,
    ...(pending
      ? [`From ${pending.from} it is ${pending.dailyLoss === null ? 'lifted' : formatChips(pending.dailyLoss)}.`]
      : []),
    ...(breakEndsAt ? [`You are on a break until ${breakEndsAt}.`] : []),
  ];
}

export const showOrSetLimit: Handler = async ({ api, amount }) => {
  const limits = amount
    ? await runMutation(api, SET_LIMIT, { chips: amount })
    : (await queryField(api, LIMITS_QUERY)).limits;
  return createMessage(...formatLimits(limits));
};

/** Only `break 0` shortens a running break. */
export const takeBreak: Handler = async ({ api, amount: hours = 0 }) => {
  const variables = { hours, extendOnly: hours !== 0 };
  return createMessage(...formatLimits(await runMutation(api, TAKE_BREAK, variables)));
};
