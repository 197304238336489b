import { useEffect, useState } from 'preact/hooks';

let serverClockOffsetMs = 0;

export function setServerTime(serverTime: string): void {
  serverClockOffsetMs = Date.parse(serverTime) - Date.now();
}

/** The milliseconds until a deadline on the server's clock, kept up to date. 0 if there is none. */
export function useTimeLeft(deadline: string | null | undefined): number {
  const [, setTick] = useState(0);
  const remainingMs = deadline ? Math.max(0, Date.parse(deadline) - Date.now() - serverClockOffsetMs) : 0;
  const running = remainingMs > 0;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTick(Date.now()), 200);
    return () => clearInterval(timer);
  }, [running]);
  return remainingMs;
}
