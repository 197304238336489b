import { expect, it } from '@jest/globals';
import { formatTable } from './output.js';

it('aligns columns by terminal width', () => {
  const rows = [
    ['🎩', 1],
    ['東京都', null],
  ];
  expect(formatTable(['NAME', 'CHIPS'], rows)).toBe('NAME    CHIPS\n🎩      1\n東京都  -');
  expect(formatTable([], rows)).toBe('🎩      1\n東京都  -');
});

it('formats 50,000 rows', () => {
  const rows = Array.from({ length: 50_000 }, (_, index) => [index, 'x']);
  expect(formatTable([], rows).split('\n').at(-1)).toBe('49999  x');
});
