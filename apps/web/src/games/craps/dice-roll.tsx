import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Announcement, formatVoidNotice } from '../../play/result.js';
import type { Table } from '../../tables/table.js';
import type { AnimationStep } from '../../tables/animation-queue.js';
import { Die } from '../../ui/die.js';
import type { View } from './api.js';

const TUMBLE_MS = 1_100;
const FACES = [1, 2, 3, 4, 5, 6];
const CALLS = {
  NATURAL: 'a natural',
  CRAPS: 'craps',
  POINT_SET: 'the point is set',
  POINT_MADE: 'the point is made',
  SEVEN_OUT: 'seven out',
  POINT_STANDS: 'the point stands',
};

export const listAnimationSteps = ({ play }: View): AnimationStep[] =>
  play.rollCount > 0 ? [[`roll ${play.rollCount}`, TUMBLE_MS]] : [];

const getRollKey = ({ round, play }: View): string => `${round?.id ?? ''} ${play.rollCount}`;

/** The bets that the latest roll decided, excluding those decided before the page loaded. */
function useDecidedBets(view: View): View['myBets'] {
  const decided = view.myBets.filter(({ status }) => status !== 'OPEN' && status !== 'REFUNDED');
  const [rolls] = useState(() => new Map(decided.map(({ id }) => [id, ''])));
  for (const { id } of decided) if (!rolls.has(id)) rolls.set(id, getRollKey(view));
  return decided.filter(({ id }) => rolls.get(id) === getRollKey(view));
}

function RoundStatus({ table: { settled, isAnimating } }: { table: Table<View> }): VNode {
  const paid = useDecidedBets(settled);
  const { rolls, point } = settled.play;
  const last = rolls.at(-1);
  if (isAnimating) return <Announcement headline="The dice are out…" />;
  if (!last) {
    return (
      <Announcement headline="Coming out" detail={formatVoidNotice(settled.round) ?? "Bet on Pass or Don't pass"} />
    );
  }
  const call = `${last.total}, ${CALLS[last.event]}`;
  const next = point ? `Pass needs ${point} before a seven` : 'Coming out';
  return <Announcement headline={call} detail={paid.length > 0 ? call : next} paid={paid} />;
}

/** The dice, the call, and the rolls before it. */
export function DiceRoll({ table }: { table: Table<View> }): VNode {
  const dice = table.view.play.rolls.at(-1)?.dice ?? [3, 4];
  return (
    <div class="dice-roll">
      <div
        key={getRollKey(table.view)}
        class={`dice ${table.isAnimating ? 'tumbling' : ''}`}
        style={{ '--tumble': `${TUMBLE_MS}ms` }}
      >
        {dice.map((face) => (
          <div class={`cube shows-${face}`}>
            {FACES.map((side) => (
              <Die face={side} />
            ))}
          </div>
        ))}
      </div>
      <RoundStatus table={table} />
      <ol class="rolls" aria-label="Earlier rolls, newest first">
        {table.settled.play.rolls
          .slice(-8)
          .reverse()
          .map(({ total, event }) => (
            <li class={`tag ${event === 'SEVEN_OUT' ? 'negative' : event === 'POINT_MADE' ? 'positive' : ''}`}>
              {total}
            </li>
          ))}
      </ol>
    </div>
  );
}
