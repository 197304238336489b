import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { request } from '../api/client.js';
import { PUBLIC_PLAYER } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import { useAction, useQuery } from '../api/hooks.js';
import { player, refreshPlayer } from '../api/session.js';
import { GAMES } from '../games/registry.js';
import { Heading, NetAmount, LoadingState, ErrorMessage, Table } from '../ui/components.js';
import { formatChips } from '../ui/format.js';
import { PlayerName } from '../ui/player-name.js';

const LEADERBOARD = graphql(
  `
    query Leaderboard($by: LeaderboardRanking!, $game: ID) {
      leaderboard(by: $by, game: $game, first: 50) {
        rank
        exactNet
        biggestWin
        rounds
        player {
          ...PublicFields
        }
      }
    }
  `,
  [PUBLIC_PLAYER],
);
const SET_VISIBILITY = graphql(`
  mutation Show($shown: Boolean!) {
    showOnLeaderboard(shown: $shown) {
      id
    }
  }
`);

const RANKINGS = [
  ['NET', 'Net'],
  ['BIGGEST_WIN', 'Biggest win'],
  ['ROUNDS', 'Rounds'],
] as const;

export default function Leaderboard(): VNode {
  const [[by, label], setRanking] = useState<(typeof RANKINGS)[number]>(RANKINGS[0]);
  const [game, setGame] = useState('');
  const shown = player.value?.onLeaderboard;
  const loaded = useQuery(LEADERBOARD, { by, game: game || null }, shown);
  const { run, isBusy, errorMessage } = useAction();
  const toggleVisibility = (): void => run(() => request(SET_VISIBILITY, { shown: !shown }).then(refreshPlayer));
  const rows = loaded.data?.leaderboard.map(({ rank, player: ranked, exactNet, biggestWin, rounds }) => [
    rank,
    <PlayerName {...ranked} />,
    { NET: <NetAmount amount={BigInt(exactNet)} />, BIGGEST_WIN: formatChips(biggestWin), ROUNDS: formatChips(rounds) }[
      by
    ],
  ]);
  return (
    <>
      <Heading title="Leaderboard" lead="Only players who ask to be listed are here.">
        {player.value && (
          <button class={shown ? '' : 'primary'} disabled={isBusy} onClick={toggleVisibility}>
            {shown ? 'Take me off' : 'List me'}
          </button>
        )}
      </Heading>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <section class="panel stack">
        <div class="heading">
          <div class="row" role="group" aria-label="Rank by">
            {RANKINGS.map((ranking) => (
              <button aria-pressed={ranking[0] === by} onClick={() => setRanking(ranking)}>
                {ranking[1]}
              </button>
            ))}
          </div>
          <div>
            <select aria-label="Game" onChange={(event) => setGame(event.currentTarget.value)}>
              <option value="">All games</option>
              {GAMES.map(({ id, name }) => (
                <option value={id}>{name}</option>
              ))}
            </select>
          </div>
        </div>
        {!rows && <LoadingState {...loaded} />}
        {rows &&
          (rows.length > 0 ? (
            <Table columns={['Rank', 'Player', `#${label}`]} rows={rows} />
          ) : (
            <p class="empty">Nobody is listed yet.</p>
          ))}
      </section>
    </>
  );
}
