import './coin.css';
import type { VNode } from 'preact';
import { sendCommand } from '../../api/commands.js';
import { BET, REFUSAL } from '../../api/fragments.js';
import { graphql } from '../../api/graphql.js';
import { useAction, useQuery } from '../../api/hooks.js';
import { player } from '../../api/session.js';
import { GameLayout, GameUnavailable } from '../../play/game-layout.js';
import { MoveButton } from '../../play/move-button.js';
import { useBetStore, useReveal } from '../../play/bet-store.js';
import { Result } from '../../play/result.js';
import { type StakeLimits, StakePicker, useStake } from '../../play/stake.js';
import { LoadingState, ErrorMessage } from '../../ui/components.js';
import { formatPercent, formatEnumName } from '../../ui/format.js';
import type { GameProps } from '../descriptor.js';
import { CoinFace } from './face.js';
import { outcomeSelector } from './outcome.js';

const RULES = graphql(`
  query CoinRules($room: ID!) {
    room(id: $room) {
      name
      coin {
        minStake
        maxStake
        returnToPlayer {
          percent
        }
      }
    }
  }
`);
const FLIP = graphql(
  `
    mutation Flip($input: FlipCoinInput!) {
      result: flipCoin(input: $input) {
        __typename
        ...BetFields
        ...RefusalFields
      }
    }
  `,
  [BET, REFUSAL],
);

const TOSS_MS = 1_400;
const SIDES = ['HEADS', 'TAILS'] as const;

function CoinGame({
  room,
  roomName,
  rules,
}: GameProps & { roomName: string; rules: StakeLimits & { returnToPlayer: { percent: number } } }): VNode {
  const betStore = useBetStore(room, 'coin');
  const stake = useStake(rules);
  const { run, isBusy, errorMessage } = useAction();
  const round = betStore.bets.value.at(-1)?.round;
  const isTossing = useReveal(betStore, round, TOSS_MS);
  const resultSide = outcomeSelector.select(round)?.side ?? 'HEADS';
  const flipCoin = async (side: (typeof SIDES)[number]): Promise<void> => {
    const expectedCommitment = player.value?.seedPair.commitment;
    betStore.mergeBets([await sendCommand(FLIP, { room, side, stake: stake.amount, expectedCommitment })]);
  };
  const rulesPanel = (
    <p>
      Call heads or tails. The right call pays back twice your stake, so the return to player is{' '}
      {formatPercent(rules.returnToPlayer.percent)}.
    </p>
  );
  return (
    <GameLayout roomName={roomName} betStore={betStore} rules={rulesPanel}>
      <div class="toss">
        <div
          key={round?.id}
          class={`coin ${resultSide.toLowerCase()} ${isTossing ? 'tossing' : ''}`}
          style={{ '--toss': `${TOSS_MS}ms` }}
        >
          {SIDES.map((side) => (
            <CoinFace side={side} />
          ))}
        </div>
      </div>
      <Result
        round={!isTossing && round}
        bets={betStore.listRoundBets(round?.id)}
        fallback={isTossing ? 'In the air…' : 'Heads or tails?'}
      />
      <div class="controls">
        <ErrorMessage>{errorMessage}</ErrorMessage>
        <StakePicker stake={stake} />
        <div class="row">
          {SIDES.map((side) => (
            <MoveButton
              primary
              enabled={!isBusy && !isTossing && stake.isLegal}
              onMove={() => run(() => flipCoin(side))}
            >
              {formatEnumName(side)}
            </MoveButton>
          ))}
        </div>
      </div>
    </GameLayout>
  );
}

export default function CoinPage({ room }: GameProps): VNode {
  const loaded = useQuery(RULES, { room });
  if (!loaded.data) return <LoadingState {...loaded} />;
  const roomData = loaded.data.room;
  return roomData?.coin ? <CoinGame room={room} roomName={roomData.name} rules={roomData.coin} /> : <GameUnavailable />;
}
