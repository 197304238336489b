import { deduplicate, assertDefined, scaleAndRoundDown, sumChips } from '#core/common';
import { findBestHand } from '../shared/poker-hands.js';
import { recordEvent } from './betting.js';
import { type HoldemPot, type HoldemState, isLive, type Player } from './state.js';

interface Contender {
  readonly player: Player;
  /** The lower rank wins. */
  readonly rank: number;
}

/** Returns what no second player matched, and what nobody still in the hand could have matched. */
function returnUncalled(hand: HoldemState, live: readonly Player[]): void {
  const secondHighest = assertDefined(
    hand.players.map(({ putIn }) => putIn).sort((a, b) => b - a)[1],
    'second player in the hand',
  );
  const ceiling = Math.min(secondHighest, Math.max(...live.map(({ startingStack }) => startingStack)));
  // Players who leave can abandon bets that the last player with chips had no turn to match. The call is free of
  // risk, as only that player can win it, and it gives every pot an eligible winner and every winner a stake.
  for (const player of live) {
    const unmatched = Math.min(ceiling, player.startingStack) - player.putIn;
    if (unmatched > 0) recordEvent(hand, player, 'CALL', unmatched, 'RULE');
  }
  for (const player of hand.players) {
    if (player.putIn > ceiling) player.uncalled = player.putIn - ceiling;
    player.putIn -= player.uncalled;
    player.bet = 0;
  }
}

function showHand(hand: HoldemState, player: Player): Contender {
  const { category, rank } = findBestHand([...player.hole, ...hand.board]);
  player.shown = category;
  return { player, rank };
}

/** The contenders are in dealing order, which is also the order of the odd chips. */
function awardPot(chips: number, contenders: readonly Contender[]): HoldemPot {
  const best = Math.min(...contenders.map(({ rank }) => rank));
  const tied = contenders.filter(({ rank }) => rank === best);
  const winners = tied.map(({ player }, index) => {
    const share = scaleAndRoundDown(chips, 1, tied.length) + (index < chips % tied.length ? 1 : 0);
    player.won += share;
    return { seat: player.seat, chips: share };
  });
  return { chips, eligibleSeats: contenders.map(({ player }) => player.seat), winners };
}

/** Ends the hand. Each different amount that a live player put in tops a pot: the main pot first. */
export function settleHand(hand: HoldemState): void {
  const live = hand.players.filter(isLive);
  returnUncalled(hand, live);
  const contenders = live.map((player) => (live.length > 1 ? showHand(hand, player) : { player, rank: 0 }));
  const tops = deduplicate(live.map(({ putIn }) => putIn)).sort((a, b) => a - b);
  const chipsUpTo = (top: number): number => sumChips(hand.players.map(({ putIn }) => (putIn < top ? putIn : top)));
  hand.pots = tops.map((top, index) =>
    awardPot(
      chipsUpTo(top) - chipsUpTo(tops[index - 1] ?? 0),
      contenders.filter(({ player }) => player.putIn >= top),
    ),
  );
  hand.phase = 'OVER';
}
