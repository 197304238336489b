import type { VNode } from 'preact';

/** Clockwise on a single-zero wheel. After the zero, red and black alternate. */
const POCKET_ORDER = [
  0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7,
  28, 12, 35, 3, 26,
];
const HALF_POCKET = Math.PI / POCKET_ORDER.length;

export const getPocketAngle = (pocket: number): number => (POCKET_ORDER.indexOf(pocket) * 360) / POCKET_ORDER.length;

export const getPocketColour = (pocket: number): string =>
  pocket === 0 ? 'green' : POCKET_ORDER.indexOf(pocket) % 2 ? 'red' : 'black';

const [X, Y] = [100 * Math.sin(HALF_POCKET), -100 * Math.cos(HALF_POCKET)];
const WEDGE = `M0 0L${-X} ${Y}A100 100 0 0 1 ${X} ${Y}z`;

/** The part of the wheel that turns, with the zero at the top. */
export function Rotor(): VNode {
  return (
    <svg viewBox="-101 -101 202 202" aria-hidden="true">
      {POCKET_ORDER.map((pocket) => (
        <g transform={`rotate(${getPocketAngle(pocket)})`}>
          <path d={WEDGE} fill={`var(--${getPocketColour(pocket)})`} stroke="#d9b45f" stroke-width="0.6" />
          <text y="-86" text-anchor="middle" font-size="9" font-weight="700" fill="#fff">
            {pocket}
          </text>
        </g>
      ))}
      <circle r="80" fill="#0005" stroke="#d9b45f" />
      <circle r="62" fill="#5d3218" stroke="#d9b45f" stroke-width="2" />
      <circle r="44" fill="#73401f" />
      <path d="M-36 0h72M0-36v72" stroke="#e6c069" stroke-width="4" />
      {[0, 90, 180, 270].map((angle) => (
        <circle cx="36" r="5" fill="#e6c069" transform={`rotate(${angle})`} />
      ))}
      <circle r="12" fill="#e6c069" stroke="#a87c28" stroke-width="2" />
    </svg>
  );
}
