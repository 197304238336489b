import type { VNode } from 'preact';
import { balance } from '../../api/session.js';
import type { BuyInProps } from '../../tables/table.js';
import { Form } from '../../ui/components.js';
import { formatChips } from '../../ui/format.js';
import type { Rules } from './api.js';

interface Props extends Omit<BuyInProps<Rules>, 'rules'> {
  readonly name: string;
  readonly minAmount: number;
  readonly limit: number;
}

export function ChipsForm({ name, minAmount, limit, label, isBusy, onBuy }: Props): VNode {
  const maxAmount = Math.min(limit, balance.value);
  if (maxAmount < minAmount)
    return (
      <p>
        {name} takes at least {formatChips(minAmount)}, and you have {formatChips(balance.value)}.
      </p>
    );
  return (
    <Form onSubmit={(getField) => onBuy(Number(getField('chips')))}>
      <div class="buy-in">
        <label>
          {name} {formatChips(minAmount)}–{formatChips(maxAmount)}
          <input
            key={maxAmount}
            name="chips"
            type="number"
            inputMode="numeric"
            required
            min={minAmount}
            max={maxAmount}
            defaultValue={maxAmount}
          />
        </label>
        <button class="primary" disabled={isBusy}>
          {label}
        </button>
      </div>
    </Form>
  );
}

export function BuyIn({ rules, ...form }: BuyInProps<Rules>): VNode {
  return (
    <section class="stack">
      <ChipsForm name="Buy-in" minAmount={rules.minBuyIn} limit={rules.maxBuyIn} {...form} />
      <small>
        Blinds are {formatChips(rules.smallBlind)} and {formatChips(rules.bigBlind)}. {rules.seedNotice}
      </small>
    </section>
  );
}
