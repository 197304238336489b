import type { VNode } from 'preact';

const LEAF = '#3f9b45';
const shine = (x: number, y: number): VNode => (
  <ellipse cx={x} cy={y} rx="2.600" ry="4.500" fill="#fff" opacity="0.55" transform={`rotate(30 ${x} ${y})`} />
);

const DRAWINGS = new Map<string, () => VNode>(
  Object.entries({
    cherry: () => (
      <>
        <path
          d="M19 38C24 24 32 14 40 8c0 12 2 22 5 32"
          fill="none"
          stroke="#5b7a2a"
          stroke-width="3"
          stroke-linecap="round"
        />
        <path d="M40 8c8-4 15-1 19 6-8 3-15 1-19-6z" fill={LEAF} />
        <circle cx="18" cy="44" r="13" fill="#d61f36" />
        <circle cx="45" cy="47" r="13" fill="#b3122a" />
        {shine(13, 40)}
        {shine(40, 43)}
      </>
    ),
    apple: () => (
      <>
        <path d="M32 19C18 10 6 20 8 35c2 16 14 28 24 22 10 6 22-6 24-22 2-15-10-25-24-16z" fill="#6dbb3c" />
        <path d="M32 20c0-6-1-9-4-13" fill="none" stroke="#6b4423" stroke-width="3" stroke-linecap="round" />
        <path d="M33 14c2-8 9-11 16-9-2 7-8 11-16 9z" fill="#2e7d32" />
        {shine(18, 28)}
      </>
    ),
    banana: () => (
      <>
        <path
          d="M48 10c14 14 8 42-16 46-12 2-22-3-27-11 24 4 42-8 43-35z"
          fill="#f7cb2d"
          stroke="#c9940f"
          stroke-width="1.500"
        />
        <path d="M52 22c0 20-16 31-38 27" fill="none" stroke="#dba816" stroke-width="2" />
        <path d="M46 5h6l1 9-6 1zM3 43l5 1-1 5z" fill="#6b4423" />
      </>
    ),
    peach: () => (
      <>
        <path d="M32 17C16 9 5 22 7 36s16 20 25 24c9-4 23-10 25-24S48 9 32 17z" fill="#ffa270" />
        <path d="M32 17c10 12 9 30 0 43 9-4 23-10 25-24S48 9 32 17z" fill="#f4755a" />
        <path d="M32 17C28 7 20 4 12 7c4 8 11 11 20 10zm0 0c3-9 10-13 17-11-2 7-8 11-17 11z" fill={LEAF} />
        {shine(16, 30)}
      </>
    ),
    diamond: () => (
      <>
        <path d="M16 10h32l14 16-30 33L2 26z" fill="#2aa5e6" />
        <path d="M20 26h24L32 59zM16 10l4 16H2zM48 10l14 16H44z" fill="#79d2ff" />
        <path d="M32 10l12 16H20z" fill="#d3f1ff" />
      </>
    ),
    seven: () => (
      <path
        d="M10 7h45v10C43 29 37 42 36 58H19c2-15 9-27 20-38H19v6h-9z"
        fill="#d61f36"
        stroke="#c9940f"
        stroke-width="3"
        stroke-linejoin="round"
      />
    ),
  }),
);

/** A room may name symbols of its own, which are shown as words. */
export function SlotSymbol({ name }: { name: string }): VNode {
  return (
    <svg class="symbol" viewBox="-8 -8 80 80" aria-hidden="true">
      {DRAWINGS.get(name)?.() ?? (
        <text
          x="32"
          y="38"
          text-anchor="middle"
          font-size={Math.min(22, 105 / name.length)}
          font-weight="800"
          fill="#8a3fc0"
        >
          {name.toUpperCase()}
        </text>
      )}
    </svg>
  );
}
