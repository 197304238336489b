import type { VNode } from 'preact';
import { MoveButton } from '../../play/move-button.js';
import { Announcement, formatVoidNotice } from '../../play/result.js';
import { StakePicker, useStake } from '../../play/stake.js';
import { Clock, Controls, getSeatName } from '../../tables/controls.js';
import type { BoardProps, Table } from '../../tables/table.js';
import { formatChips, formatEnumName } from '../../ui/format.js';
import { BET, MOVE, type Rules, type View } from './api.js';
import { Dealer, Seats, formatTotal } from './hands.js';

type MoveName = View['offers'][number]['move'];

const TURN_MOVES: MoveName[] = ['HIT', 'STAND', 'DOUBLE', 'SPLIT', 'SURRENDER'];
const INSURANCE_MOVES: MoveName[] = ['INSURE', 'DECLINE'];

function RoundStatus({ table: { settled, isAnimating } }: { table: Table<View> }): VNode {
  if (isAnimating) return <Announcement headline="Dealing…" />;
  const { play, seatToAct, mySeat, myBets } = settled;
  const hand = play.hands.find(({ isToAct }) => isToAct);
  if (hand && seatToAct === mySeat) {
    const headline = play.phase === 'INSURANCE' ? 'Insurance?' : 'Your move';
    return <Announcement headline={headline} detail={`You have ${formatTotal(hand)}, against ${play.dealer.total}`} />;
  }
  if (hand) return <Announcement headline={`${getSeatName(settled, seatToAct)} to play`} />;
  const bets = myBets.filter(({ status }) => status !== 'REFUNDED');
  if (play.phase !== 'OVER' || play.dealer.cards.length === 0) {
    const isDealtIn = bets.some(({ status }) => status === 'OPEN');
    return (
      <Announcement
        headline={isDealtIn ? 'Waiting for the deal' : 'Place your bet'}
        detail={formatVoidNotice(settled.round)}
      />
    );
  }
  const dealerResult = play.dealer.total > 21 ? 'Dealer busts' : `Dealer has ${play.dealer.total}`;
  return <Announcement headline={dealerResult} detail={bets.length > 0 && dealerResult} paid={bets} />;
}

function MoveButtons({ table, rules }: BoardProps<View, Rules>): VNode {
  const { offers, play, revision, isPrivate } = table.settled;
  const findOffer = (name: MoveName): View['offers'][number] | undefined => offers.find(({ move }) => move === name);
  const stake = useStake(rules, 0, findOffer('BET')?.maxStake);
  const isBetting = play.phase === 'BETTING' || play.phase === 'OVER';
  const moves: MoveName[] = isBetting
    ? [findOffer('TAKE_DOWN') ? 'TAKE_DOWN' : 'BET']
    : play.phase === 'INSURANCE'
      ? INSURANCE_MOVES
      : TURN_MOVES;
  const makeMove = (move: MoveName): void =>
    move === 'BET'
      ? table.sendMove(BET, { stake: stake.amount, expectedCommitment: table.commitment })
      : table.sendMove(MOVE, { move, revision });
  const isTurn = table.view.seatToAct !== null;
  const clock = (
    <Clock
      view={table.view}
      label={isTurn ? 'Turn ends in' : 'Deal in'}
      idleText="The clock starts with the first bet."
      windowMs={isTurn ? rules.turnTimeoutMs : rules.bettingWindowMs}
    />
  );
  // The first button stays the same element from bet to turn and back, so the keyboard's focus is kept.
  return (
    <Controls table={table} clock={clock}>
      {isBetting && <StakePicker stake={stake} />}
      <div class="row moves">
        {moves.map((move) => {
          const offer = findOffer(move);
          return (
            <MoveButton
              primary={move === 'BET' || move === 'HIT' || move === 'STAND'}
              enabled={table.isReady && offer !== undefined && (move !== 'BET' || stake.isLegal)}
              onMove={() => makeMove(move)}
            >
              {move === 'BET' && isPrivate ? 'Deal' : formatEnumName(move)}
              {move !== 'BET' && offer && offer.minStake > 0 && ` +${formatChips(offer.minStake)}`}
            </MoveButton>
          );
        })}
      </div>
    </Controls>
  );
}

export function Board({ table, rules }: BoardProps<View, Rules>): VNode {
  return (
    <>
      <Dealer table={table} />
      <p class="felt-print">
        Blackjack pays 3 to 2<span class="wide-only"> · Dealer stands on {rules.dealerStandsOn}</span>
      </p>
      <Seats table={table} />
      <RoundStatus table={table} />
      <MoveButtons table={table} rules={rules} />
    </>
  );
}
