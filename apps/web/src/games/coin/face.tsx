import type { VNode } from 'preact';

const FACES = {
  HEADS: {
    rim: '#b8862d',
    field: '#f0cd74',
    ink: '#7a5413',
    emblem: 'M30 57l-4-25 14 11 10-17 10 17 14-11-4 25zM30 60h40v4H30z',
  },
  TAILS: {
    rim: '#8794a0',
    field: '#dbe2e8',
    ink: '#4a5763',
    emblem: 'M50 22l6 15 16 1-12 11 4 16-14-9-14 9 4-16-12-11 16-1z',
  },
};

export function CoinFace({ side }: { side: keyof typeof FACES }): VNode {
  const { rim, field, ink, emblem } = FACES[side];
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <circle cx="50" cy="50" r="49" fill={rim} />
      <circle cx="50" cy="50" r="46" fill="none" stroke={field} stroke-width="3" stroke-dasharray="1 1.408" />
      <circle cx="50" cy="50" r="42" fill={field} stroke={ink} stroke-width="0.6" />
      <path d="M14 44a37 37 0 0 1 58-24C48 18 26 26 14 44z" fill="#fff" opacity="0.45" />
      <path d={emblem} fill={ink} />
      <text x="50" y="78" text-anchor="middle" font-size="10" font-weight="700" letter-spacing="1" fill={ink}>
        {side}
      </text>
    </svg>
  );
}
