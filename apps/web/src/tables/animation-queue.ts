import { useEffect, useRef, useState } from 'preact/hooks';
import { prefersReducedMotion } from '../play/bet-store.js';
import type { TableView } from './api.js';

/** A card or a roll, named uniquely within its round, and the time that it takes to show. */
export type AnimationStep = readonly [name: string, durationMs: number];

export interface AnimationQueue<View> {
  /** The rendered view. Some of its animation steps may be pending. */
  readonly view: View;
  /** The latest view with no pending animation step. Results, stacks and offers are read from it. */
  readonly settled: View;
  readonly isAnimating: boolean;
  readonly isShown: (stepName: string) => boolean;
}

/** How long a result stays on the table, if another player is quick to open the next round. */
const RESULT_DISPLAY_MS = 3_000;

const getSettledRoundId = ({ round }: TableView): string | undefined =>
  round?.status === 'SETTLED' ? round.id : undefined;

/** Whether `next` starts a round in which the viewer has no bet and no seat is to act. */
const canDeferView = (next: TableView, settledRoundId: string): boolean =>
  next.round?.id !== settledRoundId && next.myBets.length === 0 && next.seatToAct === null;

/** Plays a view's new animation steps sequentially. The steps of the initial view are not animated. */
export function useAnimationQueue<View extends TableView>(
  latest: View,
  listAnimationSteps: (view: View) => AnimationStep[],
): AnimationQueue<View> {
  const shown = useRef(latest);
  const [clearedRoundId, setClearedRoundId] = useState<string>();
  const displayedRoundId = getSettledRoundId(shown.current);
  if (!displayedRoundId || displayedRoundId === clearedRoundId || !canDeferView(latest, displayedRoundId))
    shown.current = latest;
  const view = shown.current;

  const steps = listAnimationSteps(view);
  const getStepKey = (name: string): string => `${view.round?.id ?? ''} ${name}`;
  const keys = steps.map(([name]) => getStepKey(name));
  const [completedKeys, setCompletedKeys] = useState(keys);
  const next = prefersReducedMotion() ? undefined : steps.find(([name]) => !completedKeys.includes(getStepKey(name)));
  const current = next && getStepKey(next[0]);
  useEffect(() => {
    if (!next) return;
    const timer = setTimeout(
      () => setCompletedKeys(keys.filter((key) => key === current || completedKeys.includes(key))),
      next[1],
    );
    return () => clearTimeout(timer);
  }, [current]);

  const result = next ? undefined : getSettledRoundId(view);
  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setClearedRoundId(result), RESULT_DISPLAY_MS);
    return () => clearTimeout(timer);
  }, [result]);

  const settled = useRef(view);
  if (!next) settled.current = view;
  return {
    view,
    settled: settled.current,
    isAnimating: next !== undefined,
    isShown: (name) => !next || name === next[0] || completedKeys.includes(getStepKey(name)),
  };
}
