import './slots.css';
import type { VNode } from 'preact';
import { useTimeLeft } from '../../api/clock.js';
import { sendCommand } from '../../api/commands.js';
import { BET, REFUSAL } from '../../api/fragments.js';
import { graphql } from '../../api/graphql.js';
import { useAction, useQuery } from '../../api/hooks.js';
import { player } from '../../api/session.js';
import { Countdown } from '../../play/countdown.js';
import { GameLayout, GameUnavailable } from '../../play/game-layout.js';
import { MoveButton } from '../../play/move-button.js';
import { useBetStore, useReveal } from '../../play/bet-store.js';
import { Result } from '../../play/result.js';
import { StakePicker, useStake } from '../../play/stake.js';
import { LoadingState, ErrorMessage } from '../../ui/components.js';
import type { GameProps } from '../descriptor.js';
import { LANDING_MS, Reels } from './reels.js';
import { RULES, type Rules, SlotsRules } from './rules.js';
import { SlotSymbol } from './symbol.js';
import { outcomeSelector } from './outcome.js';

const SPIN = graphql(
  `
    mutation Spin($input: SpinSlotsInput!) {
      result: spinSlots(input: $input) {
        __typename
        ...BetFields
        ...RefusalFields
      }
    }
  `,
  [BET, REFUSAL],
);

function SlotMachine({ room, roomName, rules }: GameProps & { roomName: string; rules: Rules }): VNode {
  const { pace, paytable } = rules;
  const betStore = useBetStore(room, 'slots');
  const stake = useStake(rules);
  const { run, isBusy, errorMessage } = useAction();
  const bet = betStore.bets.value.at(-1);
  const round = bet?.round;
  const isRunning = bet?.status === 'OPEN';
  const isLanding = useReveal(betStore, isRunning ? null : round, LANDING_MS);
  const isCoolingDown = useTimeLeft(round?.renewsAt) > 0;
  const isMoving = isRunning || isLanding;
  const spinReels = async (): Promise<void> =>
    betStore.mergeBets([
      await sendCommand(SPIN, { room, stake: stake.amount, expectedCommitment: player.value?.seedPair.commitment }),
    ]);
  const rulesPanel = <SlotsRules room={room} rules={rules} stake={stake.isLegal ? stake.amount : rules.minStake} />;
  return (
    <GameLayout roomName={roomName} betStore={betStore} rules={rulesPanel}>
      <div class="slot-machine">
        <div class="prizes">
          {paytable.symbols
            .toSorted((a, b) => b.fourAlike - a.fourAlike)
            .slice(0, 2)
            .map(({ name, fourAlike }) => (
              <span>
                <span class="visually-hidden">Four of {name}:</span>
                {[1, 2, 3, 4].map(() => (
                  <SlotSymbol name={name} />
                ))}
                <b>{fourAlike}×</b>
              </span>
            ))}
        </div>
        <Reels
          key={round?.id}
          symbols={paytable.symbols.map(({ name }) => name)}
          stops={isRunning ? undefined : outcomeSelector.select(round)?.reels}
          motion={isRunning ? 'running' : isLanding ? 'landing' : 'still'}
          won={!isMoving && bet?.status === 'WON'}
        />
        <Result
          round={!isMoving && round}
          bets={betStore.listRoundBets(round?.id)}
          fallback={isMoving ? 'Spinning…' : 'Pick a stake and spin'}
        />
      </div>
      {pace && (
        <div class="timers">
          {isRunning && (
            <Countdown label="Reels stop in" deadline={bet.round.closesAt} windowMs={pace.bettingWindowMs} />
          )}
          {isCoolingDown && !isMoving && (
            <Countdown
              label="Next spin in"
              deadline={round?.renewsAt ?? null}
              windowMs={pace.resultWindowMs + pace.renewalWindowMs}
            />
          )}
        </div>
      )}
      <div class="controls">
        <ErrorMessage>{errorMessage}</ErrorMessage>
        <StakePicker stake={stake} />
        <div class="row">
          <MoveButton
            primary
            enabled={!isBusy && !isMoving && !isCoolingDown && stake.isLegal}
            onMove={() => run(spinReels)}
          >
            Spin
          </MoveButton>
        </div>
      </div>
    </GameLayout>
  );
}

export default function SlotsPage({ room }: GameProps): VNode {
  const loaded = useQuery(RULES, { room });
  if (!loaded.data) return <LoadingState {...loaded} />;
  const roomData = loaded.data.room;
  return roomData?.slots ? (
    <SlotMachine room={room} roomName={roomData.name} rules={roomData.slots} />
  ) : (
    <GameUnavailable />
  );
}
