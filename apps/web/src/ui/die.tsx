import type { VNode } from 'preact';

/** For each face, the indexes of its pips in a 3 × 3 grid. */
const PIPS = ['4', '26', '246', '0268', '02468', '023568'];

export function Die({ face }: { face: number }): VNode {
  return (
    <svg class="die" viewBox="0 0 100 100" aria-hidden="true">
      <rect width="100" height="100" rx="18" fill="#cf2338" />
      <rect x="4" y="4" width="92" height="92" rx="15" fill="none" stroke="#fff4" stroke-width="3" />
      {Array.from(PIPS[face - 1] ?? '', Number).map((index) => (
        <circle cx={26 + 24 * (index % 3)} cy={26 + 24 * Math.floor(index / 3)} r="9.5" fill="#fff" />
      ))}
    </svg>
  );
}
