import { request } from '../api/client.js';
import { unwrapResult, generateRandomHex } from '../api/commands.js';
import { REFUSAL } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import { player, refreshPlayer } from '../api/session.js';

const ROTATE = graphql(
  `
    mutation Rotate($input: RotateSeedInput!) {
      rotateSeed(input: $input) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);

/** Sends the displayed next commitment, so that the server seed cannot be chosen after `clientSeed`. */
export async function rotateSeed(clientSeed = generateRandomHex()): Promise<void> {
  const expectedCommitment = player.value?.seedPair.nextCommitment;
  unwrapResult((await request(ROTATE, { input: { clientSeed, expectedCommitment } })).rotateSeed);
  await refreshPlayer();
}
