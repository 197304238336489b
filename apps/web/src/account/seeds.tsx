import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { request } from '../api/client.js';
import { generateRandomHex } from '../api/commands.js';
import { graphql } from '../api/graphql.js';
import { useAction, useAsyncData } from '../api/hooks.js';
import { player } from '../api/session.js';
import { Dialog, DescriptionItem, Form, Heading, ErrorMessage } from '../ui/components.js';
import { PagedTable } from '../ui/paged-table.js';
import { rotateSeed } from './rotation.js';

const SEED_DETAILS = graphql(`
  query Fairness {
    fairness
    me {
      seedPair {
        nextNonce
      }
    }
  }
`);
const REVEALED_SEEDS = graphql(`
  query RevealedSeeds($after: String) {
    revealedSeeds(after: $after) {
      next
      items {
        serverSeed
        clientSeed
        roundsPlayed
      }
    }
  }
`);

export default function Seeds(): VNode {
  const pair = player.value?.seedPair;
  const details = useAsyncData(() => request(SEED_DETAILS, {}), [pair?.commitment]).data;
  const suggestion = useMemo(generateRandomHex, [pair?.commitment]);
  const { run, isBusy, errorMessage } = useAction();
  return (
    <>
      <Heading title="Seeds" lead="The pair that decides the rounds you play alone.">
        <Dialog title="How it works">
          <div class="stack">
            {details?.fairness.split('\n\n').map((text) => (
              <p>{text}</p>
            ))}
          </div>
        </Dialog>
      </Heading>
      <div class="columns">
        <section class="panel">
          <h2>In use</h2>
          <dl class="descriptions">
            <DescriptionItem label="Hash of the server seed">
              <code>{pair?.commitment}</code>
            </DescriptionItem>
            <DescriptionItem label={pair?.clientSeedByHouse ? 'Client seed, picked by the house' : 'Your client seed'}>
              <code>{pair?.clientSeed}</code>
            </DescriptionItem>
            <DescriptionItem label="Rounds played">{details?.me.seedPair.nextNonce}</DescriptionItem>
          </dl>
        </section>
        <section class="panel stack">
          <h2>Next</h2>
          <dl class="descriptions">
            <DescriptionItem label="Hash of the next server seed">
              <code>{pair?.nextCommitment}</code>
            </DescriptionItem>
          </dl>
          <Form onSubmit={(getField) => run(() => rotateSeed(getField('seed')))}>
            <label>
              New client seed
              <input
                key={suggestion}
                name="seed"
                required
                maxLength={128}
                autocomplete="off"
                defaultValue={suggestion}
              />
            </label>
            <button class="primary" disabled={isBusy}>
              Reveal the old seed and switch
            </button>
            <ErrorMessage>{errorMessage}</ErrorMessage>
          </Form>
        </section>
      </div>
      <section class="panel">
        <h2>Revealed</h2>
        <PagedTable
          read={async (after) => (await request(REVEALED_SEEDS, { after })).revealedSeeds}
          version={pair?.commitment}
          columns={['Server seed', 'Client seed', '#Rounds']}
          row={(seed) => [<code>{seed.serverSeed}</code>, <code>{seed.clientSeed}</code>, seed.roundsPlayed]}
          empty="A server seed appears here when you switch to the next."
        />
      </section>
    </>
  );
}
