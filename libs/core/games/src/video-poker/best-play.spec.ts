import { expect, it } from '@jest/globals';
import { videoPoker } from './game.js';
import { getBestPlayReturn, enumerateBestPlay } from './best-play.js';

it('returns 99.5439% under best play', () => {
  const rules = videoPoker.rulesSchema.parse({});
  const enumerated = enumerateBestPlay(rules);
  expect(enumerated.percent).toBeCloseTo(99.5439, 4);
  expect(getBestPlayReturn(rules)).toEqual(enumerated);
});
