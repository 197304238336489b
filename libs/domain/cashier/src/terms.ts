import { z } from 'zod';
import { Refusal } from '#core/common';
import { discordIdSchema } from '#core/discord';
import { positiveIntegerSetting, loadChipPolicy, loadSettings } from '#platform/config';
import type { TransferDirection } from './transfer.entity.js';

export interface CashierTerms {
  readonly guildId: string;
  /** `rateCash` of the guild's cash buys `rateChips` chips, and the reverse. In lowest terms. */
  readonly rateCash: number;
  readonly rateChips: number;
  /** The limits are in chips, for one transfer. */
  readonly minTransfer: number;
  readonly maxDeposit: number;
  readonly maxWithdrawal: number;
}

/** UnbelievaBoat may take no more than 32 bits. */
const MAX_CASH = 2 ** 31 - 1;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

const rateSetting = z
  .string()
  .regex(/^\s*[1-9]\d{0,8}\s*:\s*[1-9]\d{0,8}\s*$/, 'must be cash:chips, such as 100:1')
  .transform((text) => {
    const [cash, chips] = text.split(':').map(Number) as [number, number];
    return { rateCash: cash / gcd(cash, chips), rateChips: chips / gcd(cash, chips) };
  });

const schema = z
  .object({
    CROUPIER_CASHIER_GUILD_ID: z.string('must be set when the cashier is on').pipe(discordIdSchema),
    CROUPIER_CASHIER_RATE: rateSetting.prefault('1:1'),
    CROUPIER_MIN_TRANSFER: positiveIntegerSetting.default(1),
    CROUPIER_MAX_DEPOSIT: positiveIntegerSetting.default(10_000),
    CROUPIER_MAX_WITHDRAWAL: positiveIntegerSetting.default(10_000),
  })
  .transform((settings): CashierTerms => ({
    guildId: settings.CROUPIER_CASHIER_GUILD_ID,
    ...settings.CROUPIER_CASHIER_RATE,
    minTransfer: settings.CROUPIER_MIN_TRANSFER,
    maxDeposit: settings.CROUPIER_MAX_DEPOSIT,
    maxWithdrawal: settings.CROUPIER_MAX_WITHDRAWAL,
  }))
  .refine(
    (terms) => (Math.max(terms.maxDeposit, terms.maxWithdrawal) / terms.rateChips) * terms.rateCash <= MAX_CASH,
    `At CROUPIER_CASHIER_RATE, CROUPIER_MAX_DEPOSIT and CROUPIER_MAX_WITHDRAWAL must be worth at most ${MAX_CASH} cash`,
  )
  .refine(
    (terms) =>
      Math.ceil(terms.minTransfer / terms.rateChips) * terms.rateChips <=
      Math.min(terms.maxDeposit, terms.maxWithdrawal),
    'CROUPIER_MAX_DEPOSIT and CROUPIER_MAX_WITHDRAWAL must allow CROUPIER_MIN_TRANSFER, in whole cash',
  );

/** Undefined when the cashier is off. */
export function loadCashierTerms(environment = process.env): CashierTerms | undefined {
  return loadChipPolicy(environment).cashier ? loadSettings(schema, environment) : undefined;
}

/** Nothing is ever rounded: an amount that is not worth whole cash is refused. */
export function convertToCash(terms: CashierTerms, direction: TransferDirection, chips: number): number {
  const { rateCash, rateChips, minTransfer } = terms;
  const maximum = direction === 'DEPOSIT' ? terms.maxDeposit : terms.maxWithdrawal;
  if (chips >= minTransfer && chips <= maximum && chips % rateChips === 0) return (chips / rateChips) * rateCash;
  const steps = rateChips > 1 ? `, in multiples of ${rateChips}` : '';
  throw new Refusal(
    'TRANSFER_OUT_OF_RANGE',
    `A ${direction.toLowerCase()} is ${minTransfer} to ${maximum} chips${steps}.`,
  );
}
