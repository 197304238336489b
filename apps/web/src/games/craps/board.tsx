import type { VNode } from 'preact';
import { MoveButton } from '../../play/move-button.js';
import { StakePicker, useStake } from '../../play/stake.js';
import { Clock, Controls } from '../../tables/controls.js';
import { SeatedPlayers } from '../../tables/summary.js';
import type { BoardProps, Table } from '../../tables/table.js';
import { formatChips } from '../../ui/format.js';
import { BET, ROLL, type Rules, TAKE_DOWN, type View } from './api.js';
import { Layout } from './layout.js';
import { formatBetName, getBetSpot } from './format.js';
import { DiceRoll } from './dice-roll.js';

function StandingBets({ table }: { table: Table<View> }): VNode | null {
  const { play, revision } = table.settled;
  if (play.bets.length === 0) return null;
  return (
    <ul class="standing" aria-label="Your bets">
      {play.bets.map((bet) => {
        const { position, stake, isWorking, canTakeDown } = bet;
        return (
          <li key={position}>
            {formatBetName(getBetSpot(bet))} <strong>{formatChips(stake)}</strong>
            {!isWorking && <span class="tag">Off this roll</span>}
            {canTakeDown && table.seat && (
              <MoveButton enabled={table.isReady} onMove={() => table.sendMove(TAKE_DOWN, { position, revision })}>
                Take down<span class="visually-hidden"> {formatBetName(getBetSpot(bet))}</span>
              </MoveButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Board({ table, rules }: BoardProps<View, Rules>): VNode {
  const { view, settled } = table;
  const { revision, play } = settled;
  const stake = useStake(rules);
  return (
    <>
      <DiceRoll table={table} />
      <Layout
        view={settled}
        rules={rules}
        chip={table.seat && !table.isAnimating && stake.isLegal ? stake.amount : 0}
        onPlace={(selection, amount) =>
          table.sendMove(BET, { selection, stake: amount, revision, expectedCommitment: table.commitment })
        }
      />
      <StandingBets table={table} />
      {!view.isPrivate && <SeatedPlayers seats={view.seats} />}
      <Controls
        table={table}
        clock={
          <Clock
            view={view}
            label="Next roll in"
            idleText="The clock starts with the first bet."
            windowMs={rules.bettingWindowMs}
          />
        }
      >
        <StakePicker stake={stake} />
        {view.isPrivate && (
          <MoveButton primary enabled={table.isReady && play.canRoll} onMove={() => table.sendMove(ROLL, { revision })}>
            Roll
          </MoveButton>
        )}
      </Controls>
    </>
  );
}
