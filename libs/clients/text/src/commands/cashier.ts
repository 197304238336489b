import { REFUSAL, runQuery } from '../api.js';
import { type Commands, type Handler, sendInput } from '../context.js';
import { formatChips } from '../format.js';
import { TRANSFER } from '../fragments.js';
import { graphql } from '../graphql.js';
import { createMessage } from '../message.js';
import { formatTransfer } from '../results.js';

const CASHIER = graphql(
  `
    query {
      cashier {
        rateCash
        rateChips
        minTransfer
        maxDeposit
        maxWithdrawal
      }
      transfers(first: 5) {
        items {
          ...Transfer
        }
      }
    }
  `,
  [TRANSFER],
);
const DEPOSIT = graphql(
  `
    mutation ($input: TransferInput!) {
      deposit(input: $input) {
        ...Transfer
        ...Refusal
      }
    }
  `,
  [TRANSFER, REFUSAL],
);
const WITHDRAW = graphql(
  `
    mutation ($input: TransferInput!) {
      withdraw(input: $input) {
        ...Transfer
        ...Refusal
      }
    }
  `,
  [TRANSFER, REFUSAL],
);

const showCashier: Handler = async ({ api }) => {
  const { cashier: terms, transfers } = await runQuery(api, CASHIER);
  if (!terms) return createMessage('This casino has no cashier.');
  return createMessage(
    `${terms.rateCash} cash is worth ${formatChips(terms.rateChips)}. The smallest transfer is ${formatChips(terms.minTransfer)}.`,
    `You can deposit up to ${formatChips(terms.maxDeposit)} at a time, and withdraw up to ${formatChips(terms.maxWithdrawal)}.`,
    ...transfers.items.map(formatTransfer),
  );
};

const startTransfer: Handler = async (context) => {
  const input = { chips: context.amount ?? 0 };
  const transfer =
    context.name === 'deposit' ? sendInput(context, DEPOSIT, input) : sendInput(context, WITHDRAW, input);
  return createMessage(context.notifier.reportTransfer(await transfer));
};

export const CASHIER_COMMANDS: Commands = {
  cashier: { description: 'the exchange rate and your latest transfers', execute: showCashier },
  deposit: { parameters: 'CHIPS', description: 'buy chips with server cash', execute: startTransfer },
  withdraw: { parameters: 'CHIPS', description: 'turn chips into server cash', execute: startTransfer },
};
