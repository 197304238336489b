import type { VNode } from 'preact';
import { useTimeLeft } from '../api/clock.js';
import { graphql } from '../api/graphql.js';
import { useAction, useQuery } from '../api/hooks.js';
import { enterRoom } from '../api/rooms.js';
import { wallet } from '../api/session.js';
import { ErrorMessage } from '../ui/components.js';
import { formatDateTime } from '../ui/format.js';

const NEXT_GRANT = graphql(`
  query NextGrant($room: ID!) {
    me {
      nextGrantAt(room: $room)
    }
  }
`);

export function FreeChips({ room, amount }: { room: string; amount: number }): VNode | null {
  const dueAt = useQuery(NEXT_GRANT, { room }, wallet.value).data?.me.nextGrantAt;
  const { run, isBusy, errorMessage } = useAction();
  // For a due grant the API returns its current time, which may be ahead of the local estimate.
  const isDue = useTimeLeft(dueAt) < 5_000;
  if (!dueAt) return null;
  if (!isDue) return <small>Free chips again from {formatDateTime(dueAt)}</small>;
  return (
    <>
      <button disabled={isBusy} onClick={() => run(() => enterRoom(room))}>
        Collect {amount} free chips
      </button>
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </>
  );
}
