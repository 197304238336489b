import type { VNode } from 'preact';
import { useTimeLeft } from '../api/clock.js';

export function Countdown({
  label,
  deadline,
  windowMs,
}: {
  label: string;
  deadline: string | null;
  windowMs: number;
}): VNode {
  const remainingMs = useTimeLeft(deadline);
  return (
    <div class="countdown" role="timer">
      <span>
        {label} <strong>{Math.ceil(remainingMs / 1_000)} s</strong>
      </span>
      <progress aria-hidden="true" max={windowMs} value={remainingMs} />
    </div>
  );
}
