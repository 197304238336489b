import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MoveButton } from '../../play/move-button.js';
import { Announcement, formatVoidNotice } from '../../play/result.js';
import { StakePicker, useStake } from '../../play/stake.js';
import { Clock, Controls } from '../../tables/controls.js';
import type { BoardProps, Table } from '../../tables/table.js';
import type { AnimationStep } from '../../tables/animation-queue.js';
import { Card, formatCardName } from '../../ui/card.js';
import { formatChips, formatEnumName } from '../../ui/format.js';
import { BET, DRAW, type Rules, type View } from './api.js';

const CARD_INDEXES = [0, 1, 2, 3, 4];
const CARD_MS = 170;

export const listAnimationSteps = ({ play }: View): AnimationStep[] => play.cards.map((card) => [card, CARD_MS]);

function Paytable({
  lines,
  stake,
  madeHand,
}: {
  lines: Rules['paytable'];
  stake: number;
  madeHand?: string | null;
}): VNode {
  return (
    <dl class="pay-lines" aria-label={`What a stake of ${stake} returns`}>
      {lines.map(({ hand, multiple }) => (
        <div class={hand === madeHand ? 'made' : ''}>
          <dt>{formatEnumName(hand)}</dt>
          <dd>{formatChips(multiple * stake)}</dd>
        </div>
      ))}
    </dl>
  );
}

function RoundStatus({ table: { settled, isAnimating } }: { table: Table<View> }): VNode {
  const { phase, hand } = settled.play;
  if (isAnimating) return <Announcement headline="Dealing…" />;
  if (!hand) return <Announcement headline="Choose a stake, and deal" detail={formatVoidNotice(settled.round)} />;
  if (phase === 'OVER') return <Announcement headline="" detail={formatEnumName(hand)} paid={settled.myBets} />;
  return (
    <Announcement headline="Pick the cards to hold" detail={hand !== 'NOTHING' && `Dealt: ${formatEnumName(hand)}`} />
  );
}

export function Board({ table, rules }: BoardProps<View, Rules>): VNode {
  const { view, settled, isShown, isReady, isAnimating } = table;
  const { play, offer, revision } = settled;
  const stake = useStake(rules, 0, offer.bet?.maxStake);
  const [selection, setSelection] = useState({ revision, indexes: [] as number[] });
  const held =
    view.play.phase === 'OVER' ? view.play.held : selection.revision === view.revision ? selection.indexes : [];
  const canHold = isReady && offer.canDraw;
  const toggleHold = (index: number): void => {
    if (canHold)
      setSelection({ revision, indexes: CARD_INDEXES.filter((other) => held.includes(other) !== (other === index)) });
  };
  const onKeyDown = ({ key, target }: KeyboardEvent): void => {
    if (/^[1-5]$/.test(key) && !(target instanceof HTMLInputElement)) toggleHold(Number(key) - 1);
  };
  const paytableStake =
    view.play.phase === 'HOLDING' || isAnimating ? view.play.stake : stake.isLegal ? stake.amount : 1;
  const makeMove = (): void =>
    offer.canDraw
      ? table.sendMove(DRAW, { hold: held, revision })
      : table.sendMove(BET, { stake: stake.amount, expectedCommitment: table.commitment });
  return (
    <div class="poker-machine" onKeyDown={onKeyDown}>
      <Paytable lines={view.play.paytable} stake={paytableStake} madeHand={isAnimating ? null : play.hand} />
      <div class="five-cards" role="group" aria-label="Your cards. The keys 1 to 5 hold them.">
        {CARD_INDEXES.map((index) => {
          const card = view.play.cards.find((name, cardIndex) => cardIndex === index && isShown(name));
          return (
            <button
              aria-label={card ? `Hold ${formatCardName(card)}` : 'Face-down card'}
              aria-pressed={held.includes(index)}
              aria-disabled={!canHold}
              onClick={() => toggleHold(index)}
            >
              <Card key={card} card={card} />
              <span class="hold">{held.includes(index) ? 'Held' : canHold && 'Hold'}</span>
            </button>
          );
        })}
      </div>
      <RoundStatus table={table} />
      <Controls table={table} clock={<Clock view={view} label="All five are held in" windowMs={rules.turnTimeoutMs} />}>
        {!offer.canDraw && <StakePicker stake={stake} />}
        <div class="row moves">
          <MoveButton
            primary
            enabled={isReady && (offer.canDraw || (offer.bet !== null && stake.isLegal))}
            onMove={makeMove}
          >
            {offer.canDraw ? 'Draw' : 'Deal'}
          </MoveButton>
        </div>
      </Controls>
    </div>
  );
}
