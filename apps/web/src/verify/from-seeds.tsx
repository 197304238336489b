import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Game, GAMES } from '#core/games';
import { Form } from '../ui/components.js';
import { formatEnumName } from '../ui/format.js';
import { computeFindings } from './compute.js';
import { getGameVerifier } from './game-verifiers.js';
import { type Findings, Report } from './report.js';

const HASH_INPUT_PROPS = { pattern: '\\s*[0-9a-fA-F]{64}\\s*', title: '64 hex digits', autocomplete: 'off' };
const MAX_MOVES_LENGTH = 10_000;
/** Above the longest seed that the casino accepts, so that a valid seed is never truncated. */
const MAX_CLIENT_SEED_LENGTH = 1_024;

function WagerFields({ game }: { game: Game }): VNode {
  const { exampleMoves, exampleSelection } = getGameVerifier(game);
  if (game.shape === 'table') {
    return (
      <>
        {game.getSeatingRules(game.rulesSchema.parse({})).buyIn !== null && (
          <label>
            Stacks in dealing order, ending with the button
            <input name="stacks" required placeholder="200 200" />
          </label>
        )}
        <label>
          Moves, such as “{exampleMoves}”
          <textarea name="moves" rows={3} maxLength={MAX_MOVES_LENGTH} spellcheck={false} />
        </label>
      </>
    );
  }
  return (
    <>
      <label>
        Stake (optional)
        <input name="stake" type="number" min={1} max={1e9} />
      </label>
      {exampleSelection && (
        <label>
          Bet, such as {exampleSelection}
          <input name="selection" />
        </label>
      )}
    </>
  );
}

export function FromSeeds(): VNode {
  const [game, setGame] = useState(GAMES[0]);
  const [submission, setSubmission] = useState<{ find: () => Findings }>();
  return (
    <>
      <section class="panel">
        <Form onSubmit={(getField) => setSubmission(game && { find: () => computeFindings(game, getField) })}>
          <label>
            Game
            <select onChange={(event) => setGame(GAMES[event.currentTarget.selectedIndex])}>
              {GAMES.map(({ id }) => (
                <option>{formatEnumName(id)}</option>
              ))}
            </select>
          </label>
          <label>
            Server seed
            <input name="serverSeed" required {...HASH_INPUT_PROPS} />
          </label>
          <label>
            Client seed
            <input name="clientSeed" required maxLength={MAX_CLIENT_SEED_LENGTH} autocomplete="off" />
          </label>
          <label>
            Nonce
            <input name="nonce" type="number" required min={0} max={Number.MAX_SAFE_INTEGER} defaultValue="0" />
          </label>
          <label>
            Hash shown before the bet (optional)
            <input name="commitment" {...HASH_INPUT_PROPS} />
          </label>
          {game && <WagerFields game={game} />}
          <button class="primary">Compute</button>
        </Form>
      </section>
      <Report find={submission?.find} />
    </>
  );
}
