import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Round } from '../../api/fragments.js';
import { getPocketColour, getPocketAngle, Rotor } from './rotor.js';
import { outcomeSelector } from './outcome.js';

export const SPIN_MS = 4_000;

export const getPocket = (round: Round | null | undefined): number | undefined => outcomeSelector.select(round)?.pocket;

/** The wheel and the ball come to rest with the round's pocket at the top. */
export function Wheel({ round, isSpinning }: { round: Round | null | undefined; isSpinning: boolean }): VNode {
  const pocket = getPocket(round);
  const wheel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a phone, the player has scrolled down the layout.
    if (isSpinning) wheel.current?.scrollIntoView({ block: 'nearest' });
  }, [isSpinning]);
  return (
    <div
      ref={wheel}
      class={`wheel ${isSpinning ? 'spinning' : ''}`}
      style={{ '--spin': `${SPIN_MS}ms` }}
      aria-hidden="true"
    >
      <div class="rotor" style={{ rotate: `${-getPocketAngle(pocket ?? 0)}deg` }}>
        <Rotor />
      </div>
      {pocket !== undefined && (
        <div class="orbit">
          <i class="ball" />
        </div>
      )}
      {pocket !== undefined && !isSpinning && <b class={`pocket ${getPocketColour(pocket)}`}>{pocket}</b>}
    </div>
  );
}

export function RecentNumbers({ rounds }: { rounds: readonly Round[] }): VNode {
  const pockets = rounds.flatMap((round) => getPocket(round) ?? []).slice(0, 10);
  return (
    <ol class="numbers" aria-label="Recent numbers, newest first">
      {pockets.map((pocket) => (
        <li class={`pocket ${getPocketColour(pocket)}`}>{pocket}</li>
      ))}
    </ol>
  );
}
