import type { VNode } from 'preact';
import { Cards } from '../../ui/card.js';
import { formatChips, formatEnumName } from '../../ui/format.js';
import type { Play } from './api.js';

type PlayerNameGetter = (seat: number) => string;

const STREETS = { PREFLOP: [0, 0], FLOP: [0, 3], TURN: [3, 4], RIVER: [4, 5] } as const;

export function describeAction({ type, chips: added, to, isAllIn, cause }: Play['events'][number]): string {
  const actionLabel = {
    SMALL_BLIND: `posts the small blind, ${formatChips(added)}`,
    BIG_BLIND: `posts the big blind, ${formatChips(added)}`,
    FOLD: 'folds',
    CHECK: 'checks',
    CALL: `calls ${formatChips(added)}`,
    BET: `bets ${formatChips(to)}`,
    RAISE: `raises to ${formatChips(to)}`,
  }[type];
  return [actionLabel, isAllIn && 'all in', cause === 'TIMEOUT' && 'out of time', cause === 'LEAVE' && 'and leaves']
    .filter(Boolean)
    .join(', ');
}

export function describePots({ pots, players }: Play, getPlayerName: PlayerNameGetter): string[] {
  return pots.flatMap(({ winners }, index) =>
    winners.map(({ seat, chips: won }) => {
      const hand = players.find((player) => player.seat === seat)?.hand;
      const pot = pots.length === 1 ? '' : index === 0 ? ' from the main pot' : ` from side pot ${index}`;
      return `${getPlayerName(seat)} takes ${formatChips(won)}${pot}${hand ? ` with ${formatEnumName(hand).toLowerCase()}` : ''}`;
    }),
  );
}

/** A hand's actions as text, by street. */
export function HandHistory({ play, getPlayerName }: { play: Play; getPlayerName: PlayerNameGetter }): VNode {
  return (
    <ol class="hand-history">
      {Object.entries(STREETS).map(
        ([street, [from, to]]) =>
          play.board.length >= to && (
            <li>
              <h4>
                {formatEnumName(street)} <Cards cards={play.board.slice(from, to)} />
              </h4>
              {play.events.map(
                (event) =>
                  event.street === street && (
                    <p>
                      <bdi>{getPlayerName(event.seat)}</bdi> {describeAction(event)}
                    </p>
                  ),
              )}
            </li>
          ),
      )}
      {play.pots.length > 0 && (
        <li>
          <h4>Result</h4>
          {play.players.map(
            ({ seat, hole, hand }) =>
              hand && (
                <p>
                  <bdi>{getPlayerName(seat)}</bdi> shows <Cards cards={hole ?? []} />
                </p>
              ),
          )}
          {describePots(play, getPlayerName).map((line) => (
            <p>{line}</p>
          ))}
        </li>
      )}
    </ol>
  );
}
