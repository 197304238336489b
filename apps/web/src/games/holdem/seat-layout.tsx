import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Chip } from '../../play/stake.js';
import type { Seat } from '../../tables/api.js';
import type { Table } from '../../tables/table.js';
import type { AnimationStep } from '../../tables/animation-queue.js';
import { Cards } from '../../ui/card.js';
import { formatChips, formatEnumName } from '../../ui/format.js';
import { PlayerName } from '../../ui/player-name.js';
import type { View } from './api.js';

const FLOP_CARD_MS = 250;
const LATER_CARD_MS = 750;

export const listAnimationSteps = ({ play }: View): AnimationStep[] =>
  play.board.map((card, index) => [card, index < 3 ? FLOP_CARD_MS : LATER_CARD_MS]);

/** A point on a rounded square, clockwise from the bottom, from −1 to 1 each way. */
function getSeatPosition(turnFraction: number): Record<string, string> {
  const scaleCoordinate = (value: number): string => (Math.sign(value) * Math.abs(value) ** 0.6).toFixed(3);
  return {
    '--x': scaleCoordinate(-Math.sin(turnFraction * 2 * Math.PI)),
    '--y': scaleCoordinate(Math.cos(turnFraction * 2 * Math.PI)),
  };
}

function getSeatLabel(
  { status }: Seat,
  { play, round }: View,
  hand: View['play']['players'][number] | undefined,
): string {
  if (hand && hand.won > 0) return `Wins ${formatChips(hand.won)}`;
  if (hand?.hand) return formatEnumName(hand.hand);
  if (status !== 'PLAYING') return formatEnumName(status);
  if (!hand) return round?.status === 'OPEN' ? 'Next hand' : '';
  if (hand.status !== 'ACTIVE') return formatEnumName(hand.status);
  const last = play.events.findLast(({ seat, street }) => seat === hand.seat && street === play.phase);
  return last ? formatEnumName(last.type) : '';
}

function PlayerSeat({
  table,
  seat,
  wasDealt,
  turnFraction,
}: {
  table: Table<View>;
  seat: Seat;
  wasDealt: boolean;
  turnFraction: number;
}): VNode {
  const { view, settled, isAnimating } = table;
  const [latestHand, hand] = [view, settled].map(({ play }) =>
    play.players.find((dealt) => wasDealt && dealt.seat === seat.number),
  );
  const isRunning = settled.round?.status === 'OPEN';
  const label = getSeatLabel(seat, settled, hand);
  const classNames = [
    seat.number === view.mySeat && 'own',
    !isAnimating && seat.number === view.seatToAct && 'to-act',
    (hand ? hand.status === 'FOLDED' : isRunning || seat.status !== 'PLAYING') && 'out',
  ];
  return (
    <li class={classNames.filter(Boolean).join(' ')} style={getSeatPosition(turnFraction)}>
      <Cards
        key={view.round?.id}
        cards={latestHand?.hole ?? []}
        faceDown={latestHand && !latestHand.hole && latestHand.status !== 'FOLDED' ? 2 : 0}
      />
      <div class="seat-info">
        <PlayerName {...seat.player} />
        <strong>
          <span class="visually-hidden">Stack </span>
          {formatChips(isRunning && hand ? hand.stack : (seat.stack ?? 0))}
        </strong>
        {hand && view.play.button === seat.number && (
          <span class="dealer-button" role="img" aria-label="Button">
            D
          </span>
        )}
      </div>
      {label && <span class={`tag ${hand?.won ? 'positive' : ''}`}>{label}</span>}
      {isRunning && !isAnimating && hand && hand.bet > 0 && (
        <span class="bet" role="img" aria-label={`Bet ${hand.bet}`}>
          <Chip key={hand.bet} amount={hand.bet} />
        </span>
      )}
    </li>
  );
}

/** The players around the board, with the viewer at the bottom. */
export function SeatLayout({ table }: { table: Table<View> }): VNode {
  const { view, settled, isShown, isAnimating } = table;
  const { seats, mySeat } = settled;
  // A finished hand's cards stay visible, but not for a player who has since taken a vacated seat.
  const seatKeysAtDeal = useMemo(
    () => view.seats.map(({ number, player }) => `${number} ${player.id}`),
    [view.round?.id],
  );
  const viewerIndex = Math.max(
    0,
    seats.findIndex(({ number }) => number === mySeat),
  );
  const { pot, pots, board } = view.play;
  const potAmounts = isAnimating || pots.length < 2 ? [pot] : pots.map((part) => part.chips);
  return (
    <div class={`seat-layout of-${seats.length} ${seats.length > 4 ? 'compact' : ''}`}>
      <div class="middle">
        <div class="row">
          {pot > 0 &&
            potAmounts.map((sum, index) => (
              <span class="tag">
                {index ? 'Side pot' : 'Pot'} {formatChips(sum)}
              </span>
            ))}
        </div>
        <div class="board" role="group" aria-label="Board">
          <Cards key={view.round?.id} cards={board.filter(isShown)} />
        </div>
      </div>
      <ul aria-label="Seats">
        {seats.map((seat, index) => (
          <PlayerSeat
            key={seat.number}
            table={table}
            seat={seat}
            wasDealt={seatKeysAtDeal.includes(`${seat.number} ${seat.player.id}`)}
            turnFraction={(index - viewerIndex) / seats.length}
          />
        ))}
      </ul>
    </div>
  );
}
