import type { VNode } from 'preact';
import { graphql } from '../api/graphql.js';
import { useQuery } from '../api/hooks.js';
import { wallet } from '../api/session.js';
import { getGameName } from '../games/registry.js';
import { Statistic, Heading, NetAmount, LoadingState, Table } from '../ui/components.js';
import { formatChips } from '../ui/format.js';
import { BankrollChart } from './bankroll.js';

const STATISTICS = graphql(`
  query Statistics {
    me {
      statistics {
        game
        rounds
        wins
        pushes
        losses
        exactStaked
        exactNet
        biggestWin
      }
    }
  }
`);

export default function Statistics(): VNode {
  const loaded = useQuery(STATISTICS, {}, wallet.value);
  if (!loaded.data) return <LoadingState {...loaded} />;
  const games = loaded.data.me.statistics;
  const sumField = (field: 'rounds' | 'exactStaked' | 'exactNet'): bigint =>
    games.reduce((sum, game) => sum + BigInt(game[field]), 0n);
  return (
    <>
      <Heading title="Statistics" lead="How your luck has run." />
      <dl class="statistics">
        <Statistic label="Rounds">{formatChips(sumField('rounds'))}</Statistic>
        <Statistic label="Staked">{formatChips(sumField('exactStaked'))}</Statistic>
        <Statistic label="Net">
          <NetAmount amount={sumField('exactNet')} />
        </Statistic>
        <Statistic label="Biggest win">
          {formatChips(Math.max(0, ...games.map(({ biggestWin }) => biggestWin)))}
        </Statistic>
      </dl>
      <section class="panel">
        <h2>Bankroll</h2>
        <BankrollChart />
      </section>
      {games.length > 0 && (
        <section class="panel">
          <h2>By game</h2>
          <Table
            columns={['Game', '#Rounds', '#Won?', '#Pushed?', '#Lost?', '#Staked', '#Net']}
            rows={games.map((game) => [
              getGameName(game.game),
              ...[game.rounds, game.wins, game.pushes, game.losses, BigInt(game.exactStaked)].map(formatChips),
              <NetAmount amount={BigInt(game.exactNet)} />,
            ])}
          />
        </section>
      )}
    </>
  );
}
