import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../api/hooks.js';
import { balance, player } from '../../api/session.js';
import { GameLayout } from '../../play/game-layout.js';
import { MoveButton } from '../../play/move-button.js';
import { useBetStore, useReveal } from '../../play/bet-store.js';
import { Result, sumStakes } from '../../play/result.js';
import { StakePicker, useStake } from '../../play/stake.js';
import { ErrorMessage } from '../../ui/components.js';
import { formatChips } from '../../ui/format.js';
import { placeBets } from './bets.js';
import { Layout, type Wager } from './layout.js';
import { RouletteRules, type TableProps } from './rules.js';
import { getPocket, RecentNumbers, SPIN_MS, Wheel } from './wheel.js';

/** Instant roulette: the chips stay in the browser until the player spins. */
export function OwnTable({ room, roomName, rules }: TableProps): VNode {
  const betStore = useBetStore(room, 'roulette');
  const [slip, setSlip] = useState<readonly Wager[]>([]);
  const stake = useStake(rules, sumStakes(slip));
  const { run, isBusy, errorMessage } = useAction();
  const rounds = [...new Map(betStore.bets.value.map(({ round }) => [round.id, round])).values()].reverse();
  const [round] = rounds;
  const isSpinning = useReveal(betStore, round, SPIN_MS);
  const roundBets = betStore.listRoundBets(round?.id);
  const [isIdle, hasSlip] = [!isBusy && !isSpinning, slip.length > 0];
  const wagers = hasSlip ? slip : roundBets;
  const spinWheel = async (): Promise<void> => {
    betStore.mergeBets(await placeBets(room, wagers, player.value?.seedPair.commitment));
    setSlip([]);
  };
  const prompt = isSpinning
    ? 'No more bets'
    : hasSlip
      ? `${formatChips(sumStakes(slip))} on the table`
      : 'Place your bets';
  return (
    <GameLayout roomName={roomName} betStore={betStore} rules={<RouletteRules rules={rules} />}>
      <div class="wheel-side">
        <Wheel round={round} isSpinning={isSpinning} />
        <div class="stack">
          <Result round={!isSpinning && !hasSlip && round} bets={roundBets} fallback={prompt} />
          <RecentNumbers rounds={rounds.filter(({ id }) => betStore.isRevealed(id))} />
        </div>
      </div>
      <Layout
        selections={rules.selections}
        wagers={wagers}
        winner={isSpinning || hasSlip ? undefined : getPocket(round)}
        enabled={isIdle && stake.isLegal}
        onPlace={(selection) => setSlip([...slip, { selection, stake: stake.amount }])}
      />
      <div class="controls">
        <ErrorMessage>{errorMessage}</ErrorMessage>
        <StakePicker stake={stake} />
        <div class="row">
          <MoveButton enabled={isIdle && hasSlip} onMove={() => setSlip(slip.slice(0, -1))}>
            Undo
          </MoveButton>
          <MoveButton enabled={isIdle && hasSlip} onMove={() => setSlip([])}>
            Clear
          </MoveButton>
          <MoveButton
            primary
            enabled={isIdle && wagers.length > 0 && sumStakes(wagers) <= balance.value}
            onMove={() => run(spinWheel)}
          >
            {hasSlip || !round ? 'Spin' : 'Spin again'}
          </MoveButton>
        </div>
      </div>
    </GameLayout>
  );
}
