import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isApiReachable } from '../api/client.js';
import { onPlayerEvent, type PlayerEvent, withheldPayouts } from '../api/session.js';
import { formatSigned } from '../ui/format.js';

const NOTICE_DURATION_MS = 6_000;

const EVENT_MESSAGES: Partial<Record<PlayerEvent['kind'], string>> = {
  ENTRY_GRANT: 'On the house',
  MISTER_GREEN_GIFT: 'A gift from Mister Green',
  STACK_RELEASED: 'Your stack is back in your wallet',
  BALANCE_ADJUSTED: 'An operator changed your balance',
};

/** Shows notices for a lost connection and for balance changes that no bet caused. */
export function Notices(): VNode {
  const [notice, setNotice] = useState<{ text: string }>();
  useEffect(
    () =>
      onPlayerEvent(({ kind, chips }) => {
        if (EVENT_MESSAGES[kind]) setNotice({ text: `${EVENT_MESSAGES[kind]}: ${formatSigned(chips ?? 0)} chips` });
      }),
    [],
  );
  const visibleNotice = withheldPayouts.value.size === 0 ? notice : undefined;
  useEffect(() => {
    if (!visibleNotice) return;
    const timer = setTimeout(() => setNotice(undefined), NOTICE_DURATION_MS);
    return () => clearTimeout(timer);
  }, [visibleNotice]);
  const text = isApiReachable.value ? visibleNotice?.text : 'Reconnecting… Your chips and bets are safe.';
  return <div role="status">{text && <p class="notice">{text}</p>}</div>;
}
