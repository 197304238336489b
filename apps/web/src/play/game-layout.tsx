import type { ComponentChildren, VNode } from 'preact';
import { player } from '../api/session.js';
import { useGame } from '../games/descriptor.js';
import { Dialog, Heading, NetAmount, type ParentProps } from '../ui/components.js';
import { formatChips } from '../ui/format.js';
import type { BetStore } from './bet-store.js';
import { describeRound, sumPayouts, sumStakes } from './result.js';

export function GameUnavailable(): VNode {
  return <Heading title="This game is not on here" lead="The lobby lists the games of every room." />;
}

function RecentRounds({ betStore }: { betStore: BetStore }): VNode {
  const game = useGame();
  const rounds = [...new Set(betStore.bets.value.map(({ round }) => round.id))].filter((id) => betStore.isRevealed(id));
  const rows = rounds
    .reverse()
    .slice(0, 6)
    .flatMap((id) => {
      const bets = betStore.listRoundBets(id);
      const [first] = bets;
      if (!first || bets.some(({ status }) => status === 'OPEN')) return [];
      return (
        <li key={id}>
          <a href={`/bets/${encodeURIComponent(first.id)}`}>
            <span>
              {describeRound(first.round, game)}
              <small>Staked {formatChips(sumStakes(bets))} · Receipt</small>
            </span>
            <NetAmount amount={sumPayouts(bets) - sumStakes(bets)} />
          </a>
        </li>
      );
    });
  return (
    <section class="panel">
      <h2>Your last rounds</h2>
      {rows.length > 0 ? (
        <ul class="recent">{rows}</ul>
      ) : (
        <p class="muted">Each round that you play leaves a receipt here.</p>
      )}
    </section>
  );
}

interface Props extends ParentProps {
  readonly roomName: string;
  readonly betStore: BetStore;
  readonly rules: ComponentChildren;
  /** Set if the round has its own seed. Otherwise the player's seed pair applies. */
  readonly sharedCommitment?: string;
  /** Buttons beside the heading. */
  readonly actions?: ComponentChildren;
}

/** The layout of every game page: rules, commitment and the player's receipts. */
export function GameLayout({ roomName, betStore, rules, sharedCommitment, actions, children }: Props): VNode {
  const { name } = useGame();
  return (
    <>
      <Heading title={name} lead={roomName}>
        <div class="row">
          <Dialog title="Rules and odds">{rules}</Dialog>
          {actions}
        </div>
      </Heading>
      <div class="game">
        <div class="felt">{children}</div>
        <aside class="stack">
          <RecentRounds betStore={betStore} />
          <section class="panel stack">
            <h2>Sealed in advance</h2>
            <p class="muted">The house is bound to the seed with this hash.</p>
            <code>{sharedCommitment ?? player.value?.seedPair.commitment}</code>
          </section>
        </aside>
      </div>
    </>
  );
}
