import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { generateRandomHex, sendCommand } from '../../api/commands.js';
import { MoveButton } from '../../play/move-button.js';
import { Announcement, formatVoidNotice } from '../../play/result.js';
import type { Seat } from '../../tables/api.js';
import { Clock, Controls, getSeatName } from '../../tables/controls.js';
import type { BoardProps, Table } from '../../tables/table.js';
import { formatChips } from '../../ui/format.js';
import { type Rules, SET_SEED, SIT_OUT, TOP_UP, type View } from './api.js';
import { ChipsForm } from './buy-in.js';
import { SeatLayout } from './seat-layout.js';
import { describeAction, describePots } from './hand-history.js';
import { TurnControls } from './turn-controls.js';

/** Sets a new client seed after each commitment, so that the server seed cannot depend on it. */
function useFreshSeed({ view, seat }: Table<View>): void {
  useEffect(() => {
    if (seat) sendCommand(SET_SEED, { table: view.id, clientSeed: generateRandomHex() }).catch(() => undefined);
  }, [view.nextCommitment, seat?.number]);
}

function RoundStatus({ table: { settled, isAnimating } }: { table: Table<View> }): VNode {
  if (isAnimating) return <Announcement headline="Dealing…" />;
  const { play, offer, seatToAct, round, deadline, myBets } = settled;
  const lastEvent = play.events.at(-1);
  if (round?.status === 'OPEN') {
    const ownTurnHeadline =
      offer && (offer.toCall > 0 ? `Your move: ${formatChips(offer.toCall)} to call` : 'Your move');
    const detail = lastEvent && `${getSeatName(settled, lastEvent.seat)} ${describeAction(lastEvent)}`;
    return <Announcement headline={ownTurnHeadline ?? `${getSeatName(settled, seatToAct)} to act`} detail={detail} />;
  }
  const pots = describePots(play, (seat) => getSeatName(settled, seat)).join(' · ');
  const headline = deadline ? 'The next hand is coming' : 'Waiting for two players';
  return <Announcement headline={headline} detail={formatVoidNotice(round) ?? pots} paid={myBets} />;
}

function TopUp({ table, rules, seat }: BoardProps<View, Rules> & { seat: Seat }): VNode {
  const stack = seat.stack ?? 0;
  if (stack >= rules.maxBuyIn) return <p class="muted">Top-ups stop at a stack of {formatChips(rules.maxBuyIn)}.</p>;
  return (
    <ChipsForm
      name="Top-up"
      label="Top up"
      minAmount={stack === 0 ? rules.minBuyIn : 1}
      limit={rules.maxBuyIn - stack}
      isBusy={table.isBusy}
      onBuy={(amount) => table.sendMove(TOP_UP, { chips: amount })}
    />
  );
}

export function Board({ table, rules }: BoardProps<View, Rules>): VNode {
  const { view, settled, seat } = table;
  useFreshSeed(table);
  const isRunning = view.round?.status === 'OPEN';
  const isDealtIn =
    settled.round?.status === 'OPEN' && settled.play.players.some((dealt) => dealt.seat === seat?.number);
  const isSittingOut = seat?.status === 'SITTING_OUT';
  const clock =
    isSittingOut && !isDealtIn ? (
      <Clock
        view={{ ...view, deadline: seat.leavesAt }}
        label="You are sitting out, and leave in"
        windowMs={rules.sitOutLimitMs}
      />
    ) : (
      <Clock
        view={view}
        label={isRunning ? 'Turn ends in' : 'Deal in'}
        windowMs={isRunning ? rules.turnTimeoutMs : rules.dealWindowMs}
      />
    );
  return (
    <>
      <SeatLayout table={table} />
      <RoundStatus table={table} />
      <Controls table={table} clock={clock}>
        <TurnControls
          table={table}
          topUp={
            seat !== undefined &&
            !isDealtIn && (
              <div class="raise">
                <TopUp table={table} rules={rules} seat={seat} />
              </div>
            )
          }
        />
      </Controls>
    </>
  );
}

/** It takes effect from the next deal. */
export function SitOut({ table }: { table: Table<View> }): VNode {
  const isSittingOut = table.seat?.status === 'SITTING_OUT';
  return (
    <MoveButton
      primary={isSittingOut}
      enabled={!table.isBusy && table.seat?.stack !== 0}
      onMove={() => table.sendMove(SIT_OUT, { isSittingOut: !isSittingOut })}
    >
      {isSittingOut ? 'Deal me in' : 'Sit out'}
    </MoveButton>
  );
}
