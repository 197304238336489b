import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { balance } from '../api/session.js';
import { formatChips } from '../ui/format.js';

export interface StakeLimits {
  readonly minStake: number;
  readonly maxStake: number;
}

export interface Stake extends StakeLimits {
  readonly amount: number;
  /** The most that one bet can stake now. */
  readonly maxAmount: number;
  readonly isLegal: boolean;
  readonly setAmount: (amount: number) => void;
}

const DENOMINATIONS = [1, 5, 10, 25, 100, 500, 1_000, 5_000];

/** `committed` chips are still in the wallet, but already promised. `offered` is the most that a table will take. */
export function useStake({ minStake, maxStake }: StakeLimits, committed = 0, offered = maxStake): Stake {
  const [amount, setAmount] = useState(Math.min(maxStake, Math.max(minStake, 10)));
  const maxAmount = Math.max(0, Math.min(maxStake, offered, balance.value - committed));
  return {
    minStake,
    maxStake,
    amount,
    maxAmount,
    setAmount,
    isLegal: Number.isInteger(amount) && amount >= minStake && amount <= maxAmount,
  };
}

export function Chip({ amount }: { amount: number }): VNode {
  const label = amount < 1_000 ? amount : amount.toLocaleString('en', { notation: 'compact' });
  return (
    <span class={`chip chip-${DENOMINATIONS.findLast((value) => value <= amount) ?? 1}`}>
      <span class={String(label).length > 2 ? 'long' : ''}>{label}</span>
    </span>
  );
}

export function StakePicker({ stake }: { stake: Stake }): VNode {
  const { amount, minStake, maxStake, maxAmount, setAmount } = stake;
  const offered = [...new Set([minStake, ...DENOMINATIONS.filter((value) => value > minStake && value <= maxStake)])];
  return (
    <div class="stake" role="group" aria-label="Stake">
      <div class="chip-options">
        {offered.slice(-5).map((value) => (
          <button
            aria-label={`Chip of ${value}`}
            aria-pressed={value === amount}
            disabled={value > maxAmount}
            onClick={() => setAmount(value)}
          >
            <Chip amount={value} />
          </button>
        ))}
      </div>
      <label>
        <span>
          {maxAmount < minStake ? 'Not enough chips' : `Stake ${formatChips(minStake)}–${formatChips(maxAmount)}`}
        </span>
        <input
          type="number"
          inputMode="numeric"
          min={minStake}
          max={maxAmount}
          value={Number.isNaN(amount) ? '' : amount}
          aria-invalid={!stake.isLegal}
          onInput={(event) => setAmount(event.currentTarget.valueAsNumber)}
        />
      </label>
    </div>
  );
}
