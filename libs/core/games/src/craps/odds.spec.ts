import { expect, it } from '@jest/globals';
import { craps } from './game.js';
import { type CrapsBetOdds, listCrapsOdds } from './odds.js';
import { type CrapsState } from './state.js';
import { createFraction } from '../shared/odds.js';
import { PRIVATE_TABLE } from '../shared/properties.fixture.js';
import { createScriptedDraws } from '../shared/scripted.js';

type Ratio = [bigint, bigint];

/** No pay-out rounds at this stake. */
const STAKE = 600;
const rules = craps.rulesSchema.parse({ maxStake: STAKE });

const byPoint = (kind: string, ...edges: string[]) =>
  Object.fromEntries([4, 5, 6].flatMap((low, at) => [low, 14 - low].map((number) => [`${kind} ${number}`, edges[at]])));

const EDGES: Record<string, string | undefined> = {
  ...{ pass: '7/495', come: '7/495', dont_pass: '3/220', dont_come: '3/220' },
  ...byPoint('place', '1/15', '1/25', '1/66'),
  ...byPoint('buy', '1/60', '1/50', '1/44'),
  ...byPoint('lay', '1/60', '1/50', '1/44'),
  ...{ field: '1/18', 'big 6': '1/11', 'big 8': '1/11', any_seven: '1/6', any_craps: '1/9', horn: '1/8' },
  ...{ 'hard 4': '1/9', 'hard 10': '1/9', 'hard 6': '1/11', 'hard 8': '1/11' },
  ...{ 'total 2': '5/36', 'total 12': '5/36', 'total 3': '1/9', 'total 11': '1/9' },
};

const bet = (state: CrapsState, selection: string) =>
  craps.applyAction(
    rules,
    state,
    { kind: 'move', seat: 0, move: { type: 'bet', selection, stake: STAKE } },
    createScriptedDraws([]),
  ).state;
const roll = (state: CrapsState, draws: number[]) =>
  craps.applyAction(rules, state, { kind: 'timeout' }, createScriptedDraws(draws));
const rollTotal = (state: CrapsState, total: number) =>
  roll(state, [Math.floor(total / 2) - 1, Math.ceil(total / 2) - 1]).state;

/** A table on which this bet is the latest. */
function createTable({ selection, kind, number }: CrapsBetOdds): CrapsState {
  const opened = craps.createState(rules, PRIVATE_TABLE);
  if (kind === 'PASS' || kind === 'DONT_PASS') return bet(opened, selection);
  const flat = selection.split(' ')[1]!;
  if (kind === 'ODDS_PASS' || kind === 'ODDS_DONT_PASS') return bet(rollTotal(bet(opened, flat), number!), selection);
  const onPoint = rollTotal(bet(opened, 'pass'), number === 4 ? 5 : 4);
  return bet(kind.startsWith('ODDS') ? rollTotal(bet(onPoint, flat), number!) : onPoint, selection);
}

/** Solves `matrix * x = last column` for the first unknown by Bareiss's method, which keeps the integers small. */
function solveFirst(matrix: bigint[][]): Ratio {
  for (let pivot = matrix.length - 1; pivot > 0; pivot--) {
    const by = matrix[pivot]!;
    const previous = matrix[pivot + 1]?.[pivot + 1] ?? 1n;
    for (let row = 0; row < pivot; row++) {
      matrix[row] = matrix[row]!.map(
        (cell, column, cells) => (cell * by[pivot]! - by[column]! * cells[pivot]!) / previous,
      );
    }
  }
  return [matrix[0]!.at(-1)!, matrix[0]![0]!];
}

/** Throws all 36 pairs of dice from every state that the bet can reach, come-outs included, and solves the chain. */
function calculateMeanReturn(start: CrapsState): Ratio {
  const position = start.nextPosition - 1;
  const getKey = ({ point, bets }: CrapsState) =>
    [point, bets.find((held) => held.position === position)!.number].join();
  const states = [start];
  const rows = [];
  for (const state of states) {
    const row = { returned: 0, leadsTo: [] as number[] };
    for (let pair = 0; pair < 36; pair++) {
      const step = roll(state, [Math.floor(pair / 6), pair % 6]);
      const payout = step.payouts.find((paid) => paid.position === position);
      if (payout) {
        row.returned += payout.returned;
      } else {
        const known = states.map(getKey).indexOf(getKey(step.state));
        row.leadsTo.push(known < 0 ? states.push(step.state) - 1 : known);
      }
    }
    rows.push(row);
  }
  return solveFirst(
    rows.map(({ returned, leadsTo }, from) => {
      const weights = states.map((_state, to) => (to === from ? 36 : 0) - leadsTo.filter((next) => next === to).length);
      return [...weights, returned].map(BigInt);
    }),
  );
}

it.each(listCrapsOdds())('$selection ($number) has its stated edge, both as played and as published', (odds) => {
  const [returned, per] = calculateMeanReturn(createTable(odds));
  const played = createFraction(BigInt(STAKE) * per - returned, BigInt(STAKE) * per);
  expect(`${played.numerator}/${played.denominator}`).toBe(
    odds.kind.startsWith('ODDS') ? '0/1' : EDGES[odds.selection],
  );
  expect(odds.houseEdge).toEqual(played);
});

it('publishes every bet, with pay-outs in lowest terms', () => {
  const published = listCrapsOdds();
  const find = (name: string) => published.filter(({ selection }) => selection === name);
  expect(published.map(({ selection }) => selection)).toEqual(expect.arrayContaining(Object.keys(EDGES)));
  expect(find('buy 4')[0]?.payouts).toEqual([{ totals: [4], profit: 39, per: 20 }]);
  expect(find('odds pass').map(({ oddsMultiple }) => oddsMultiple)).toEqual([3, 4, 5, 5, 4, 3]);
});
