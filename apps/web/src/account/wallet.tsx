import type { VNode } from 'preact';
import { wallet } from '../api/session.js';
import { Statistic, Heading, NetAmount } from '../ui/components.js';
import { formatChips, formatDateTime, formatEnumName } from '../ui/format.js';
import { PagedTable } from '../ui/paged-table.js';
import { Cashier } from './cashier.js';
import { fetchLedgerPage } from './ledger.js';

const BET_ENTRY_KINDS = ['STAKE', 'SETTLEMENT', 'REFUND', 'INSTANT_BET'];

export default function Wallet(): VNode {
  return (
    <>
      <Heading title="Wallet" lead="Every chip that came or went." />
      <dl class="statistics">
        <Statistic label="Available">{formatChips(wallet.value.available)}</Statistic>
        <Statistic label="In play">{formatChips(wallet.value.reserved)}</Statistic>
      </dl>
      <Cashier />
      <section class="panel">
        <h2>Ledger</h2>
        <PagedTable
          read={(after) => fetchLedgerPage(20, after)}
          version={wallet.value}
          columns={['Entry', 'When?', '#Change', '#Available', '#In play?']}
          row={({ kind, note, subject, at, availableDelta, wallet: after }) => [
            <>
              {BET_ENTRY_KINDS.includes(kind) ? (
                <a href={`/bets/${encodeURIComponent(subject)}`}>{formatEnumName(kind)}</a>
              ) : (
                formatEnumName(kind)
              )}
              <small>{note}</small>
            </>,
            formatDateTime(at),
            <NetAmount amount={availableDelta} />,
            formatChips(after.available),
            formatChips(after.reserved),
          ]}
          empty="No chips have moved yet."
        />
      </section>
    </>
  );
}
