import type { VNode } from 'preact';
import { SlotSymbol } from './symbol.js';

const FIRST_STOP_MS = 800;
const STAGGER_MS = 330;
const REELS = [0, 1, 2, 3];
const STRIP_LENGTH = 21;

export const LANDING_MS = FIRST_STOP_MS + STAGGER_MS * (REELS.length - 1);

interface Props {
  readonly symbols: readonly string[];
  readonly stops: readonly string[] | undefined;
  readonly motion: 'still' | 'running' | 'landing';
  readonly won: boolean;
}

export function Reels({ symbols, stops, motion, won }: Props): VNode {
  return (
    <div class={`reels ${motion}`} style={{ '--strip': STRIP_LENGTH, '--cycle': symbols.length }}>
      {REELS.map((reel) => {
        const stop = stops?.[reel] ?? symbols.at(-1 - (reel % symbols.length)) ?? '';
        // The second symbol of a strip is the one on the pay line.
        const firstIndex = symbols.indexOf(stop) - 1 + symbols.length;
        const strip = Array.from(
          { length: STRIP_LENGTH },
          (_, index) => symbols[(firstIndex + index) % symbols.length] ?? '',
        );
        const isWinning = won && stops && stops.filter((name) => name === stop).length > 1;
        return (
          <div
            class={`reel ${isWinning ? 'pays' : ''}`}
            style={{ '--landing': `${FIRST_STOP_MS + STAGGER_MS * reel}ms` }}
          >
            <div class="strip">
              {strip.map((name, index) => (
                <SlotSymbol name={index === 1 ? stop : name} />
              ))}
            </div>
          </div>
        );
      })}
    </div>
  );
}
