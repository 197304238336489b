import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { request } from '../api/client.js';
import { sendCommand } from '../api/commands.js';
import { REFUSAL } from '../api/fragments.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useAction, useQuery } from '../api/hooks.js';
import { player, wallet } from '../api/session.js';
import { ErrorMessage } from '../ui/components.js';
import { formatChips, formatDateTime, formatEnumName } from '../ui/format.js';
import { PagedTable } from '../ui/paged-table.js';

const TERMS = graphql(`
  query Cashier {
    cashier {
      minTransfer
      maxDeposit
      maxWithdrawal
      rateCash
      rateChips
    }
  }
`);
const TRANSFERS = graphql(`
  query Transfers($after: String) {
    transfers(first: 5, after: $after) {
      next
      items {
        direction
        chips
        cash
        status
        note
        createdAt
      }
    }
  }
`);
const DEPOSIT = graphql(
  `
    mutation Deposit($input: TransferInput!) {
      result: deposit(input: $input) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);
const WITHDRAW = graphql(
  `
    mutation Withdraw($input: TransferInput!) {
      result: withdraw(input: $input) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);

function TransferForm({
  minTransfer,
  maxDeposit,
  maxWithdrawal,
  rateCash,
  rateChips,
}: NonNullable<ResultOf<typeof TERMS>['cashier']>): VNode {
  const [amountText, setAmountText] = useState('');
  const { run, isBusy, errorMessage } = useAction();
  const amount = Number(amountText);
  const withdrawable = Math.min(maxWithdrawal, wallet.value.available);
  const isValidAmount = amount >= minTransfer && amount % rateChips === 0;
  const startTransfer = (document: typeof DEPOSIT): void =>
    run(() => sendCommand(document, { chips: amount }).then(() => setAmountText('')));
  return (
    <>
      <p class="muted">
        Your Discord server's cash buys chips at {formatChips(rateCash)} for {formatChips(rateChips)}, and back. Deposit
        up to {formatChips(maxDeposit)} chips, or withdraw up to {formatChips(withdrawable)}. The least is{' '}
        {formatChips(minTransfer)}
        {rateChips > 1 && `, in steps of ${formatChips(rateChips)}`}.
      </p>
      <label>
        Chips{isValidAmount && `, worth ${formatChips((amount / rateChips) * rateCash)} in cash`}
        <input
          type="number"
          inputMode="numeric"
          min={0}
          step={rateChips}
          value={amountText}
          onInput={(event) => setAmountText(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <button
          class="primary"
          disabled={isBusy || !isValidAmount || amount > maxDeposit}
          onClick={() => startTransfer(DEPOSIT)}
        >
          Deposit
        </button>
        <button disabled={isBusy || !isValidAmount || amount > withdrawable} onClick={() => startTransfer(WITHDRAW)}>
          Withdraw
        </button>
      </div>
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </>
  );
}

export function Cashier(): VNode | null {
  const terms = useQuery(TERMS, {}).data?.cashier;
  if (!terms) return null;
  if (player.value?.kind !== 'DISCORD')
    return <p class="panel muted">The cashier serves players who sign in with Discord.</p>;
  return (
    <div class="columns">
      <section class="panel stack">
        <h2>Cashier</h2>
        <TransferForm {...terms} />
      </section>
      <section class="panel">
        <h2>Transfers</h2>
        <PagedTable
          read={async (after) => (await request(TRANSFERS, { after })).transfers}
          // Every player event replaces the wallet object, including a transfer's status change.
          version={wallet.value}
          columns={['Transfer', 'Status', '#Chips', '#Cash?']}
          row={(transfer) => [
            <>
              {formatEnumName(transfer.direction)}
              <small>{formatDateTime(transfer.createdAt)}</small>
            </>,
            <>
              {formatEnumName(transfer.status)}
              <small>{transfer.note}</small>
            </>,
            formatChips(transfer.chips),
            formatChips(transfer.cash),
          ]}
          empty="You have made no transfer yet."
        />
      </section>
    </div>
  );
}
