import type { VNode } from 'preact';
import { useTimeLeft } from '../api/clock.js';
import { Countdown } from '../play/countdown.js';
import { type ParentProps, ErrorMessage } from '../ui/components.js';
import type { TableView } from './api.js';
import type { Table } from './table.js';

/** A private table waits for minutes, so its clock is shown only near the end. */
const WARNING_THRESHOLD_MS = 60_000;

interface ClockProps {
  readonly view: TableView;
  readonly label: string;
  readonly windowMs: number;
  /** The text shown while there is no deadline. */
  readonly idleText?: string;
}

export function Clock({ view: { deadline, isPrivate }, label, windowMs, idleText }: ClockProps): VNode | null {
  const remainingMs = useTimeLeft(deadline);
  if (isPrivate && (!deadline || remainingMs > WARNING_THRESHOLD_MS)) return null;
  return (
    <div class="timers">
      {deadline ? (
        <Countdown label={label} deadline={deadline} windowMs={isPrivate ? WARNING_THRESHOLD_MS : windowMs} />
      ) : (
        idleText
      )}
    </div>
  );
}

/** The turn timer and, for a seated player, the move buttons and the last error. */
export function Controls<View>({ table, clock, children }: ParentProps & { table: Table<View>; clock: VNode }): VNode {
  if (!table.seat) return clock;
  return (
    <div class="controls">
      {clock}
      <ErrorMessage>{table.errorMessage}</ErrorMessage>
      {children}
    </div>
  );
}

export const getSeatName = ({ seats }: TableView, seat: number | null): string =>
  seats.find(({ number }) => number === seat)?.player.name ?? 'A player who left';
