const SUITS: Record<string, string> = { s: '♠', h: '♥', d: '♦', c: '♣' };

export const DIE_FACES = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];

export const formatCount = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`;

export const formatChips = (amount: number): string => formatCount(amount, 'chip');

export const formatSigned = (amount: number | bigint): string =>
  amount.toLocaleString('en-US', { signDisplay: 'exceptZero' });

/** `FULL_HOUSE` and `video_poker` become `full house` and `video poker`. */
export const formatEnumName = (name: string): string => name.toLowerCase().replaceAll('_', ' ');

export const formatCards = (hand: readonly string[]): string =>
  hand.map((card) => `[${card.charAt(0).replace('T', '10')}${SUITS[card.charAt(1)] ?? ''}]`).join(' ');

export const formatDice = (pips: readonly number[]): string =>
  pips.map((pip) => `${DIE_FACES[pip - 1] ?? ''} ${pip}`).join(' + ');

export const getDurationMs = (from: string, to: string): number => Math.max(Date.parse(to) - Date.parse(from), 0);

export const formatSeconds = (ms: number): string => `${Math.ceil(ms / 1_000)} s`;

export const formatReturnToPlayer = ({ percent }: { percent: number }): string =>
  `Return to player: ${percent.toFixed(2)}%.`;

export const formatGameList = (games: readonly { id: string }[], type: Intl.ListFormatType): string =>
  new Intl.ListFormat('en-GB', { type }).format(games.map(({ id }) => formatEnumName(id)));
