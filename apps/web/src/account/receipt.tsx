import type { VNode } from 'preact';
import { useRoute } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import type { Receipt as Proof } from '#core/verifier';
import { BET } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import { useAction, useQuery, usePollCounter } from '../api/hooks.js';
import { player, wallet } from '../api/session.js';
import { findGame, getGameName } from '../games/registry.js';
import { describeRound } from '../play/result.js';
import { DescriptionItem, Statistic, Heading, LoadingState, ErrorMessage } from '../ui/components.js';
import { formatChips, formatDateTime, formatEnumName } from '../ui/format.js';
import { rotateSeed } from './rotation.js';
import { createVerifierLink } from './verifier-link.js';

const RECEIPT = graphql(
  `
    query Receipt($id: ID!) {
      bet(id: $id) {
        ...BetFields
        receipt
      }
    }
  `,
  [BET],
);

const POLL_INTERVAL_MS = 5_000;

export default function Receipt(): VNode {
  const ownCommitment = player.value?.seedPair.commitment;
  const loaded = useQuery(RECEIPT, { id: useRoute().params.id ?? '' }, JSON.stringify([ownCommitment, wallet.value]));
  const { run, isBusy, errorMessage } = useAction();
  const link = loaded.data?.bet && createVerifierLink(loaded.data.bet.receipt);
  const pollCount = usePollCounter(POLL_INTERVAL_MS);
  // Polls, because no event is sent when a shared round's seed is revealed.
  useEffect(() => {
    if (loaded.data?.bet && !link) loaded.reload();
  }, [pollCount]);
  if (!loaded.data) return <LoadingState {...loaded} />;
  const { bet } = loaded.data;
  if (!bet) return <Heading title="No such bet" lead="A receipt is shown only to the player who placed the bet." />;
  const { round } = bet;
  const { serverSeed, clientSeed, nonce } = bet.receipt as Proof;
  const encoded = encodeURIComponent(JSON.stringify(bet.receipt));
  return (
    <>
      <Heading
        title="Receipt"
        lead={`${getGameName(round.game)} · ${formatEnumName(bet.selection)} · ${formatDateTime(bet.placedAt)}`}
      />
      <dl class="statistics">
        <Statistic label="Staked">{formatChips(bet.stake)}</Statistic>
        <Statistic label={bet.status === 'REFUNDED' ? 'Refunded' : 'Paid'}>
          {bet.returned === null ? 'Not yet' : formatChips(bet.returned)}
        </Statistic>
      </dl>
      <section class="panel stack">
        <dl class="descriptions">
          <DescriptionItem label="Outcome">{describeRound(round, findGame(round.game))}</DescriptionItem>
          <DescriptionItem label="Hash of the server seed">
            <code>{round.commitment}</code>
          </DescriptionItem>
          <DescriptionItem label="Server seed">
            {serverSeed ? <code>{serverSeed}</code> : 'Still sealed'}
          </DescriptionItem>
          <DescriptionItem label="Client seed">
            {clientSeed ? <code>{clientSeed}</code> : 'Fixed when betting closes'}
          </DescriptionItem>
          <DescriptionItem label="Nonce">{nonce}</DescriptionItem>
        </dl>
        <div class="row">
          {link ? (
            <a class="button primary" href={link}>
              Verify this bet
            </a>
          ) : round.commitment === ownCommitment ? (
            <button class="primary" disabled={isBusy} onClick={() => run(() => rotateSeed())}>
              Reveal the seed to verify
            </button>
          ) : (
            <p class="muted" role="status">
              This can be verified once the server seed is out.
            </p>
          )}
          <a class="button" download={`receipt-${round.id}.json`} href={`data:application/json,${encoded}`}>
            Download
          </a>
        </div>
        <ErrorMessage>{errorMessage ?? loaded.errorMessage}</ErrorMessage>
      </section>
    </>
  );
}
