import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { playScenario } from './scenarios.js';

const directory = new URL('../../../../test/scenarios/', import.meta.url);

describe.each(readdirSync(directory).filter((name) => name.endsWith('.jsonl')))('%s', (name) => {
  it('returns every recorded result', () => {
    for (const line of readFileSync(new URL(name, directory), 'utf8').trim().split('\n')) {
      const scenario = JSON.parse(line);
      expect({ line, result: playScenario(scenario) }).toMatchObject({ line, result: scenario.expect });
    }
  });
});
