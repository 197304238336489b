import type { VNode } from 'preact';
import type { ParentProps } from '../ui/components.js';

/** Unlike a `disabled` button, this keeps the focus while it is not enabled, for keyboard play. */
export function MoveButton({
  enabled,
  primary,
  onMove,
  children,
}: ParentProps & { enabled: boolean; primary?: boolean; onMove: () => void }): VNode {
  return (
    <button class={primary ? 'primary' : ''} aria-disabled={!enabled} onClick={enabled ? onMove : undefined}>
      {children}
    </button>
  );
}
