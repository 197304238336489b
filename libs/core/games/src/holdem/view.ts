import type { Card } from '../shared/cards.js';
import { type HandCategory, formatHandCategory } from '../shared/poker-hands.js';
import type { Viewer } from '../shared/table-game.js';
import { type HoldemOffer, getOffer } from './offer.js';
import type { HoldemRules } from './rules.js';
import {
  canAct,
  type HoldemEvent,
  type HoldemPhase,
  type HoldemPot,
  type HoldemState,
  type Player,
  getStack,
} from './state.js';

export interface HoldemPlayerView {
  readonly seat: number;
  readonly status: 'ACTIVE' | 'ALL_IN' | 'FOLDED';
  readonly startingStack: number;
  /** The chips not yet bet. Once the hand is over, the stack that it leaves. */
  readonly stack: number;
  /** On this street. */
  readonly bet: number;
  /** Over the whole hand, less `uncalled`. */
  readonly putIn: number;
  readonly uncalled: number;
  readonly won: number;
  /** Null unless they are the viewer's own or were shown down. */
  readonly hole: readonly Card[] | null;
  /** Null unless shown down. */
  readonly hand: HandCategory | null;
}

export interface HoldemView {
  readonly phase: HoldemPhase;
  readonly smallBlind: number;
  readonly bigBlind: number;
  readonly button: number | null;
  readonly turn: number | null;
  readonly board: readonly Card[];
  /** All chips put in, this street's bets included. */
  readonly pot: number;
  /** In dealing order. */
  readonly players: readonly HoldemPlayerView[];
  readonly events: readonly HoldemEvent[];
  /** Empty until the hand is over; then the main pot and each side pot. */
  readonly pots: readonly HoldemPot[];
  /** Null unless it is the viewer's turn. */
  readonly offer: HoldemOffer | null;
}

function getPlayerStatus(player: Player): HoldemPlayerView['status'] {
  if (player.hasFolded) return 'FOLDED';
  return canAct(player) ? 'ACTIVE' : 'ALL_IN';
}

function toPlayerView(player: Player, isViewer: boolean): HoldemPlayerView {
  return {
    seat: player.seat,
    status: getPlayerStatus(player),
    startingStack: player.startingStack,
    stack: getStack(player),
    bet: player.bet,
    putIn: player.putIn,
    uncalled: player.uncalled,
    won: player.won,
    hole: isViewer || player.shown !== null ? player.hole : null,
    hand: player.shown,
  };
}

export function getPlayerView(rules: HoldemRules, state: HoldemState, viewer: Viewer | null): HoldemView {
  const own = state.players.find(({ seat }) => seat === viewer?.seat);
  return {
    phase: state.phase,
    smallBlind: rules.smallBlind,
    bigBlind: rules.bigBlind,
    button: state.players.at(-1)?.seat ?? null,
    turn: state.turn,
    board: state.board,
    pot: state.players.reduce((sum, { putIn }) => sum + putIn, 0),
    players: state.players.map((player) => toPlayerView(player, player === own)),
    events: state.events,
    pots: state.pots,
    offer: own?.seat === state.turn ? getOffer(state, own) : null,
  };
}

export function describeHand({ players, board }: HoldemView): string {
  const wins = players
    .filter(({ won }) => won > 0)
    .map(
      ({ seat, won, hand }) => `seat ${seat} wins ${won} (${hand ? formatHandCategory(hand) : 'the others folded'})`,
    );
  if (wins.length === 0) return 'no deal';
  return `${board.length > 0 ? board.join(' ') : 'no flop'}: ${wins.join(', ')}`;
}
