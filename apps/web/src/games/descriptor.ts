import { createContext, type FunctionComponent } from 'preact';
import { useContext } from 'preact/hooks';
import type { Round } from '../api/fragments.js';

export interface GameProps {
  readonly room: string;
  /** The table id in the URL, in a table game. */
  readonly tableId?: string;
}

export interface GameDescriptor {
  /** As in the API's `Room.games`. */
  readonly id: string;
  readonly name: string;
  readonly tagline: string;
  /** The illustration on the lobby card, rendered inside an element of class `art-<id>`. */
  readonly Art: FunctionComponent;
  /** The live status of the game's tables in a room, on the lobby card. */
  readonly LiveStatus?: FunctionComponent<GameProps>;
  /** The Query field that lists the game's shared tables, if it has any. */
  readonly sharedTablesField?: `${string}Tables`;
  readonly Page: FunctionComponent<GameProps>;
  /** A short summary of the outcome, or undefined if `round` has none. */
  describeOutcome(round: Round): string | undefined;
}

/** Provided by the game route, so that shared components need not import the registry, which imports them. */
export const GameContext = createContext<GameDescriptor | undefined>(undefined);

export function useGame(): GameDescriptor {
  const game = useContext(GameContext);
  if (!game) throw new Error('useGame was called outside a GameContext provider');
  return game;
}
