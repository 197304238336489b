import type { SeededRandom } from '../seeded-random.js';
import { BET_FIELDS, type Intent, type ObservedBet } from './expected-ledger.js';

export interface TableView {
  readonly id: string;
  readonly cursor: string;
  readonly revision: number;
  readonly mySeat: number | null;
  readonly round: { id: string; commitment: string; status: string } | null;
  readonly myBets: ObservedBet[];
}

export const TABLE_FIELDS = `id cursor revision mySeat round { id commitment status } myBets { ${BET_FIELDS} }`;

export interface Move extends Intent {
  readonly mutation: string;
  readonly inputType: string;
  readonly input: object;
}

export interface TableGame<View extends TableView = TableView> {
  /** As the schema's names spell it. */
  readonly name: string;
  readonly fields: string;
  readonly openInput: string;
  readonly joinInput?: string;
  readonly seatInput?: object;
  /** One of the things that the view offers, if it offers any. */
  choose(view: View, random: SeededRandom): Move | undefined;
}

interface Range {
  readonly minStake: number;
  readonly maxStake: number;
}

const move = (mutation: string, inputType: string, input: object, stake = 0): Move => {
  return { mutation, inputType, input, isMove: true, stakes: stake > 0 ? [stake] : [] };
};

function createBet(
  mutation: string,
  inputType: string,
  { minStake, maxStake }: Range,
  random: SeededRandom,
  input = {},
): Move {
  const stake = Math.min(minStake + random.nextIntBetween(0, 20), maxStake);
  return move(mutation, inputType, { ...input, stake }, stake);
}

export const blackjack: TableGame<TableView & { offers: (Range & { move: string })[] }> = {
  name: 'Blackjack',
  fields: 'offers { move minStake maxStake }',
  openInput: 'OpenTableInput',
  joinInput: 'JoinTableInput',
  choose({ offers, revision }, random) {
    if (offers.length === 0) return undefined;
    const offer = random.pick(offers);
    if (offer.move === 'BET') return createBet('betBlackjack', 'TableBetInput', offer, random);
    if (offer.move === 'TAKE_DOWN' && !random.isOneIn(5)) return undefined;
    return move('playBlackjack', 'BlackjackMoveInput', { move: offer.move, revision }, offer.minStake);
  },
};

interface CrapsView extends TableView {
  readonly offers: (Range & { selection: string })[];
  readonly play: { canRoll: boolean; bets: { position: number; canTakeDown: boolean }[] };
}

export const craps: TableGame<CrapsView> = {
  name: 'Craps',
  fields: 'offers { selection minStake maxStake } play { canRoll bets { position canTakeDown } }',
  openInput: 'OpenTableInput',
  joinInput: 'JoinTableInput',
  choose({ offers, play, revision }, random) {
    if (play.canRoll && random.isOneIn(2)) return move('rollCraps', 'TurnInput', { revision });
    const position = play.bets.find(({ canTakeDown }) => canTakeDown)?.position;
    if (position !== undefined && random.isOneIn(6))
      return move('takeDownCrapsBet', 'TakeDownCrapsBetInput', { position });
    if (offers.length === 0) return undefined;
    const offer = random.pick(offers);
    return createBet('betCraps', 'CrapsBetInput', offer, random, { selection: offer.selection });
  },
};

export const videoPoker: TableGame<TableView & { offer: { bet: Range | null } }> = {
  name: 'VideoPoker',
  fields: 'offer { bet { minStake maxStake } }',
  openInput: 'OpenVideoPokerTableInput',
  choose({ offer, revision }, random) {
    if (offer.bet) return createBet('betVideoPoker', 'TableBetInput', offer.bet, random);
    const hold = [0, 1, 2, 3, 4].filter(() => random.isOneIn(2));
    return move('drawVideoPoker', 'DrawVideoPokerInput', { hold, revision });
  },
};

interface HoldemView extends TableView {
  readonly offer: { moves: string[]; minRaiseTo: number; maxRaiseTo: number } | null;
  readonly seats: { number: number; status: string; stack: number }[];
}

const BUY_IN = 60;

export const holdem: TableGame<HoldemView> = {
  name: 'Holdem',
  fields: 'offer { moves minRaiseTo maxRaiseTo } seats { number status stack }',
  openInput: 'OpenHoldemTableInput',
  joinInput: 'JoinHoldemTableInput',
  seatInput: { buyIn: BUY_IN },
  choose({ offer, seats, mySeat, revision }, random) {
    const own = seats.find(({ number }) => number === mySeat);
    if (own?.status === 'SITTING_OUT') {
      if (own.stack === 0) return { mutation: 'topUpHoldem', inputType: 'TopUpHoldemInput', input: { chips: BUY_IN } };
      return { mutation: 'sitOutHoldem', inputType: 'SitOutHoldemInput', input: { isSittingOut: false } };
    }
    if (!offer) return undefined;
    const chosen = random.pick(offer.moves);
    const to = random.isOneIn(5) ? offer.maxRaiseTo : offer.minRaiseTo;
    return move('playHoldem', 'HoldemMoveInput', { move: chosen, revision, ...(chosen === 'RAISE' && { to }) });
  },
};
