import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../api/hooks.js';
import { balance } from '../../api/session.js';
import { Countdown } from '../../play/countdown.js';
import { GameLayout } from '../../play/game-layout.js';
import { MoveButton } from '../../play/move-button.js';
import { useBetStore, useReveal } from '../../play/bet-store.js';
import { Result, sumStakes } from '../../play/result.js';
import { StakePicker, useStake } from '../../play/stake.js';
import { LoadingState, ErrorMessage } from '../../ui/components.js';
import { formatChips } from '../../ui/format.js';
import { cancelBet, placeBets } from './bets.js';
import { Layout, type Wager } from './layout.js';
import { LiveStatus } from './live-status.js';
import { RouletteRules, type Rules, type TableProps } from './rules.js';
import { type Table, useSharedTable } from './table-subscription.js';
import { getPocket, RecentNumbers, SPIN_MS, Wheel } from './wheel.js';

type Props = TableProps & { readonly pace: NonNullable<Rules['pace']> };

function SharedTableView({ room, roomName, rules, pace, table }: Props & { table: Table }): VNode {
  const { phase, round, recentRounds } = table;
  const betStore = useBetStore(room, 'roulette');
  const stake = useStake(rules);
  const { run, errorMessage } = useAction();
  const drawnRound = recentRounds.find(({ outcome }) => outcome);
  // An outcome drawn before the page loaded is not animated.
  useState(() => drawnRound && betStore.revealRound(drawnRound.id));
  const isSpinning = useReveal(betStore, drawnRound, SPIN_MS);
  const isOpen = phase === 'IDLE' || phase === 'BETTING';
  const showsResult = !isOpen && !isSpinning && round?.id === drawnRound?.id;
  const roundBets = betStore.listRoundBets(round?.id);
  const previousBets = betStore.listRoundBets(
    betStore.bets.value.findLast((bet) => bet.status !== 'REFUNDED' && bet.round.id !== round?.id)?.round.id,
  );
  const commitment = phase === 'IDLE' || !round ? table.nextCommitment : round.commitment;
  const placeWagers = (wagers: readonly Wager[]): void =>
    run(async () => betStore.mergeBets(await placeBets(room, wagers, commitment)));
  const prompt = !isOpen
    ? 'No more bets'
    : roundBets.length > 0
      ? `${formatChips(sumStakes(roundBets))} on the table`
      : 'Place your bets';
  return (
    <GameLayout
      roomName={roomName}
      betStore={betStore}
      rules={<RouletteRules rules={rules} />}
      sharedCommitment={commitment}
    >
      <div class="wheel-side">
        <Wheel round={drawnRound} isSpinning={isSpinning} />
        <div class="stack">
          <Result round={(showsResult || round?.status === 'VOIDED') && round} bets={roundBets} fallback={prompt} />
          <LiveStatus room={room} version={`${phase} ${roundBets.length}`} />
          <RecentNumbers rounds={isSpinning ? recentRounds.slice(1) : recentRounds} />
        </div>
      </div>
      <Layout
        selections={rules.selections}
        wagers={roundBets}
        winner={showsResult ? getPocket(drawnRound) : undefined}
        enabled={isOpen && stake.isLegal}
        onPlace={(selection) => placeWagers([{ selection, stake: stake.amount }])}
      />
      <div class="controls">
        <div class="timers">
          {phase === 'IDLE' && <span>The clock starts with the first bet.</span>}
          {phase === 'BETTING' && (
            <Countdown label="Bets close in" deadline={table.deadline} windowMs={pace.bettingWindowMs} />
          )}
          {!isOpen && round?.renewsAt && (
            <Countdown
              label="Next round in"
              deadline={round.renewsAt}
              windowMs={pace.resultWindowMs + pace.renewalWindowMs}
            />
          )}
        </div>
        <ErrorMessage>{errorMessage}</ErrorMessage>
        <StakePicker stake={stake} />
        <div class="row">
          <MoveButton
            enabled={isOpen && roundBets.length > 0}
            onMove={() => run(async () => betStore.mergeBets([await cancelBet(room)]))}
          >
            Undo
          </MoveButton>
          <MoveButton
            enabled={
              isOpen && roundBets.length === 0 && previousBets.length > 0 && sumStakes(previousBets) <= balance.value
            }
            onMove={() => placeWagers(previousBets)}
          >
            Repeat bets
          </MoveButton>
        </div>
      </div>
    </GameLayout>
  );
}

/** Paced roulette: every chip is a bet as soon as it is put down. */
export function SharedTable(props: Props): VNode {
  const loaded = useSharedTable(props.room);
  return loaded.data ? <SharedTableView {...props} table={loaded.data} /> : <LoadingState {...loaded} />;
}
