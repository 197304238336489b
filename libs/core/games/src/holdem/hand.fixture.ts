import { holdem } from './game.js';
import { createScriptedCards } from '../shared/scripted.js';

const HOLES = ['As Ah', 'Ks Kh', 'Qs Qh', '8s 8h', '6s 6h'];

/** A dealt hand whose seats count from 0 in dealing order. By default the lower seat has the better cards. */
export function dealHand(stacks, { blinds = [5, 10], holes = HOLES, board = '2d 7c 9d Jc 3h' } = {}) {
  const rules = holdem.rulesSchema.parse({ smallBlind: blinds[0], bigBlind: blinds[1] });
  const pairs = stacks.map((_, seat) => holes[seat].split(' '));
  const source = createScriptedCards(
    [...pairs.map((pair) => pair[0]), ...pairs.map((pair) => pair[1]), ...board.split(' ')],
    1,
  );
  const hand = {
    step: {
      state: holdem.createState(rules, { isPrivate: false, stacks: stacks.map((chips, seat) => ({ seat, chips })) }),
    },
    act(action) {
      hand.step = holdem.applyAction(rules, hand.step.state, action, source);
      return hand;
    },
    /** Each move is made by the seat on turn. A number raises to it. */
    play(...moves) {
      for (const made of moves) {
        const move = typeof made === 'number' ? { type: 'raise', to: made } : { type: made };
        hand.act({ kind: 'move', seat: hand.getView().turn, move });
      }
      return hand;
    },
    leave: (seat) => hand.act({ kind: 'leave', seat }),
    timeout: () => hand.act({ kind: 'timeout' }),
    getView: (seat = null) =>
      holdem.getPlayerView(rules, hand.step.state, seat === null ? null : { seat, available: 0 }),
    offer: () => hand.getView(hand.getView().turn).offer,
    stacks: () => hand.getView().players.map(({ stack }) => stack),
  };
  return hand.timeout();
}
