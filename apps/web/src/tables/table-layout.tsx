import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { sendCommand } from '../api/commands.js';
import { player } from '../api/session.js';
import { SignIn } from '../layout/sign-in.js';
import { GameLayout } from '../play/game-layout.js';
import { MoveButton } from '../play/move-button.js';
import { ErrorMessage } from '../ui/components.js';
import type { TableView } from './api.js';
import type { TableContext } from './table-list.js';
import { getGamePath } from './links.js';
import { type Table, useTable } from './table.js';

interface Props<View, Rules> extends TableContext<View, Rules> {
  readonly view: View;
  readonly applyResponse: (response: View) => void;
  /** Opens a new private table in place of this one. */
  readonly reopen?: () => void;
}

/** Replaces the game's controls while the viewer has no seat. */
function JoinControls<View extends TableView, Rules>(props: Props<View, Rules> & { table: Table<View> }): VNode {
  const { game, room, rules, view, table, reopen } = props;
  if (view.isClosed) {
    return (
      <>
        <p>This table has closed.</p>
        {reopen ? (
          <button class="primary" onClick={reopen}>
            Sit down again
          </button>
        ) : (
          <a class="button primary" href={getGamePath(room, game.id)}>
            Find another
          </a>
        )}
      </>
    );
  }
  if (!player.value) return <SignIn />;
  if (view.mySeat !== null && game.BuyIn) return <p>You have left. Your stack comes back when this hand ends.</p>;
  if (view.mySeat === null && view.seats.length >= view.seatCount) return <p>You are watching. Every seat is taken.</p>;
  const join = (buyIn?: number): void => table.sendMove(game.documents.join, { buyIn });
  if (game.BuyIn) return <game.BuyIn rules={rules} label="Take a seat" isBusy={table.isBusy} onBuy={join} />;
  return (
    <>
      <p>You are watching.</p>
      <MoveButton primary enabled={!table.isBusy} onMove={() => join()}>
        Take a seat
      </MoveButton>
    </>
  );
}

export function TableLayout<View extends TableView, Rules>(props: Props<View, Rules>): VNode {
  const { game, room, roomName, rules, view } = props;
  const table = useTable(game, view, props.applyResponse);
  const { route } = useLocation();
  useEffect(() => {
    // On a small screen the controls would otherwise cover the player's own cards.
    if (table.seat) document.querySelector('.felt')?.scrollIntoView({ block: 'nearest' });
  }, [table.seat?.number]);
  const leave = (): void =>
    table.run(async () => {
      await sendCommand(game.documents.leave, { table: view.id });
      if (view.isPrivate) route(game.tables === 'private' ? '/' : getGamePath(room, game.id));
    });
  const actions = table.seat ? (
    <>
      {game.SeatActions && <game.SeatActions table={table} />}
      <button onClick={leave}>Leave table</button>
    </>
  ) : (
    <a class="button" href={getGamePath(room, game.id)}>
      All tables
    </a>
  );
  const { round } = table.settled;
  return (
    <>
      <GameLayout
        roomName={`${roomName} · ${view.isPrivate ? 'Your own table' : `${view.seats.length} of ${view.seatCount} seats`}`}
        betStore={table.betStore}
        rules={<game.RulesPanel rules={rules} />}
        sharedCommitment={view.isPrivate ? undefined : table.commitment}
        actions={actions}
      >
        <game.Board table={table} rules={rules} />
        {!table.seat && (
          <div class="controls join-controls">
            <ErrorMessage>{table.errorMessage}</ErrorMessage>
            <JoinControls {...props} table={table} />
          </div>
        )}
      </GameLayout>
      {game.HandHistoryList && player.value && (
        <game.HandHistoryList version={JSON.stringify([round, table.settled.seats.length])} />
      )}
    </>
  );
}
