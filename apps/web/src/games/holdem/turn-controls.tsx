import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MoveButton } from '../../play/move-button.js';
import type { Table } from '../../tables/table.js';
import { formatChips } from '../../ui/format.js';
import { MOVE, type View } from './api.js';

const POT_FRACTIONS = { '½ pot': 0.5, Pot: 1, 'All in': Infinity };

/** Fold, check or call, and raise. They stay rendered between turns, to avoid layout shift. */
export function TurnControls({ table, topUp }: { table: Table<View>; topUp: VNode | false }): VNode {
  const { offer, play, revision } = table.settled;
  const [minAmount, maxAmount, toCall] = [offer?.minRaiseTo ?? 0, offer?.maxRaiseTo ?? 0, offer?.toCall ?? 0];
  const [raiseInput, setRaiseInput] = useState<{ revision: number; to: number }>();
  const to = raiseInput?.revision === revision ? raiseInput.to : minAmount;
  const highestBet = Math.max(0, ...play.players.map(({ bet }) => bet));
  const canAct = (move: NonNullable<typeof offer>['moves'][number]): boolean =>
    table.isReady && offer !== null && offer.moves.includes(move);
  const isLegal = Number.isInteger(to) && to >= minAmount && to <= maxAmount;
  const passiveMove = toCall > 0 ? 'CALL' : 'CHECK';
  const raiseLabel = highestBet > 0 ? 'Raise to' : 'Bet';
  const amountInputProps = {
    min: minAmount,
    max: maxAmount,
    value: maxAmount > 0 && !Number.isNaN(to) ? to : '',
    disabled: !canAct('RAISE'),
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      setRaiseInput({ revision, to: currentTarget.valueAsNumber }),
  };
  const selectPotFraction = (fraction: number): void =>
    setRaiseInput({
      revision,
      to: Math.max(minAmount, Math.min(maxAmount, highestBet + Math.round(fraction * (play.pot + toCall)))),
    });
  return (
    <>
      {topUp || (
        <div class="raise" role="group" aria-label="Size of the raise">
          {Object.entries(POT_FRACTIONS).map(([label, fraction]) => (
            <MoveButton enabled={canAct('RAISE')} onMove={() => selectPotFraction(fraction)}>
              {label}
            </MoveButton>
          ))}
          <input type="range" class="wide-only" aria-label="Slide to an amount" {...amountInputProps} />
          <label>
            {maxAmount > 0 ? `${raiseLabel} ${formatChips(minAmount)}–${formatChips(maxAmount)}` : 'Amount'}
            <input type="number" inputMode="numeric" aria-invalid={!isLegal} {...amountInputProps} />
          </label>
        </div>
      )}
      <div class="row moves">
        <MoveButton enabled={canAct('FOLD')} onMove={() => table.sendMove(MOVE, { move: 'FOLD', revision })}>
          Fold
        </MoveButton>
        <MoveButton
          primary
          enabled={canAct(passiveMove)}
          onMove={() => table.sendMove(MOVE, { move: passiveMove, revision })}
        >
          {toCall > 0 ? `Call ${formatChips(toCall)}` : 'Check'}
        </MoveButton>
        <MoveButton
          enabled={canAct('RAISE') && isLegal}
          onMove={() => table.sendMove(MOVE, { move: 'RAISE', to, revision })}
        >
          {maxAmount > 0 && isLegal ? `${raiseLabel} ${formatChips(to)}` : 'Raise'}
        </MoveButton>
      </div>
    </>
  );
}
