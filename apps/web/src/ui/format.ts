export const formatChips = (amount: number | bigint): string => amount.toLocaleString('en');

export const formatSigned = (amount: number | bigint): string =>
  `${amount > 0 ? '+' : amount < 0 ? '−' : ''}${formatChips(amount).replace('-', '')}`;

export const formatPercent = (value: number): string => `${Number(value.toFixed(2))}%`;

export const formatDateTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** `SIX_LINE` and `six_line` both become `Six line`. */
export const formatEnumName = (name: string): string =>
  name.charAt(0).toUpperCase() +
  name.toLowerCase().replaceAll('_', ' ').replace('dont', "don't").replace('holdem', "hold'em").slice(1);

export const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);
