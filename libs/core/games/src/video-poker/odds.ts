import { PAYTABLE, type VideoPokerHand } from './paytable.js';
import type { VideoPokerRules } from './rules.js';

export type VideoPokerPaytable = readonly { readonly hand: VideoPokerHand; readonly multiple: number }[];

const FULL_PAY_BEST_RETURN_PERCENT = 99.5439;

export function getPaytable({ returns }: VideoPokerRules): VideoPokerPaytable {
  return PAYTABLE.map(({ hand, setting }) => ({ hand, multiple: returns[setting] }));
}

/** The best return is known for the full paytable alone: any other changes which cards are best held. */
export function getVideoPokerOdds(rules: VideoPokerRules): {
  paytable: VideoPokerPaytable;
  bestPlayReturnPercent: number | null;
} {
  const isFullPay = PAYTABLE.every(({ setting, fullReturn }) => rules.returns[setting] === fullReturn);
  return { paytable: getPaytable(rules), bestPlayReturnPercent: isFullPay ? FULL_PAY_BEST_RETURN_PERCENT : null };
}
