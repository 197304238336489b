import { createCipheriv, createHash } from 'node:crypto';
import strategy from 'blackjack-strategy';
import { InvalidArgumentError, program } from 'commander';
import { assertDefined } from '#core/common';
import type { DrawSource } from '#core/fairness';
import {
  blackjack,
  BLACKJACK_FIXED_RULES,
  type BlackjackMove,
  type BlackjackState,
  getBlackjackCardValue,
} from '#core/games';

/** Even, so that neither a blackjack nor a surrender is rounded. */
const STAKE = 2;
const TOLERATED_ERRORS = 3;
const CHART_OPTIONS = {
  hitSoft17: false,
  surrender: 'late',
  doubleRange: [0, 21],
  doubleAfterSplit: true,
  resplitAces: false,
  offerInsurance: true,
  numberOfDecks: BLACKJACK_FIXED_RULES.decks,
  maxSplitHands: BLACKJACK_FIXED_RULES.maxHands,
  strategyComplexity: 'advanced',
};

const rules = blackjack.rulesSchema.parse({});
const opened = blackjack.createState(rules, { isPrivate: true, stacks: [] });

/** An AES key stream stands in for the HMAC stream, whose hashing would take most of the run. */
function createSeededSource(seed: string): DrawSource {
  const cipher = createCipheriv('aes-256-ctr', createHash('sha256').update(seed).digest(), Buffer.alloc(16));
  const zeros = Buffer.alloc(65_536);
  let bytes = zeros;
  let offset = bytes.length;
  return {
    nextInt(bound: number): number {
      for (;;) {
        if (offset === bytes.length) [bytes, offset] = [cipher.update(zeros), 0];
        const value = bytes.readUInt16BE(offset);
        offset += 2;
        if (value < 65_536 - (65_536 % bound)) return value % bound;
      }
    },
  };
}

function chooseChartMove({ hands, turn, dealer, phase }: BlackjackState): BlackjackMove {
  const advice = strategy.GetRecommendedPlayerAction(
    assertDefined(hands[turn], 'the hand').cards.map(getBlackjackCardValue),
    getBlackjackCardValue(assertDefined(dealer[0], 'the face-up card')),
    hands.length,
    phase !== 'INSURANCE',
    CHART_OPTIONS,
  );
  return { type: advice === 'noinsurance' ? 'decline' : advice };
}

/** The chips that the house gains on one round. */
function playRound(source: DrawSource): number {
  let gain = 0;
  let state = opened;
  for (let move: BlackjackMove = { type: 'bet', stake: STAKE }; ; move = chooseChartMove(state)) {
    const step = blackjack.applyAction(rules, state, { kind: 'move', seat: 0, move }, source);
    for (const { stake } of step.stakes) gain += stake;
    for (const { returned } of step.payouts) gain -= returned;
    state = step.state;
    if (!blackjack.getPendingTurn(rules, state)) return gain;
  }
}

function parseHands(text: string): number {
  const hands = Number(text.replace(/[_,](?=\d{3})/g, ''));
  if (Number.isSafeInteger(hands) && hands >= 1_000) return hands;
  throw new InvalidArgumentError('It must be a whole number, 1000 or more.');
}

const { hands, seed } = program
  .name('blackjack-edge')
  .description('Play the blackjack engine by an outside basic-strategy chart, and check the published house edge.')
  .option('--hands <count>', 'hands to play', parseHands, 100_000_000)
  .option('--seed <text>', 'the same seed deals the same cards', 'croupier')
  .parse()
  .opts<{ hands: number; seed: string }>();

const source = createSeededSource(seed);
let sum = 0;
let sumOfSquares = 0;
for (let played = 1; played <= hands; played++) {
  const gain = playRound(source) / STAKE;
  sum += gain;
  sumOfSquares += gain * gain;
  if (played % 10_000_000 === 0) console.error(`${played} hands: ${((100 * sum) / played).toFixed(4)}%`);
}

const edgePercent = (100 * sum) / hands;
const errorPercent = 100 * Math.sqrt((sumOfSquares / hands - (sum / hands) ** 2) / (hands - 1));
const errorsAway = Math.abs(edgePercent - BLACKJACK_FIXED_RULES.houseEdgePercent) / errorPercent;
const agrees = errorsAway <= TOLERATED_ERRORS;
console.log(`House edge over ${hands} hands: ${edgePercent.toFixed(4)}% (standard error ${errorPercent.toFixed(4)}%)`);
console.log(
  `${agrees ? 'Agrees' : 'Disagrees'} with the published ${BLACKJACK_FIXED_RULES.houseEdgePercent}%: ` +
    `${errorsAway.toFixed(2)} standard errors away, of ${TOLERATED_ERRORS} allowed`,
);
if (!agrees) process.exitCode = 1;
