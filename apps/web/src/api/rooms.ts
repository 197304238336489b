import { sendCommand } from './commands.js';
import { REFUSAL } from './fragments.js';
import { graphql } from './graphql.js';

const ENTER = graphql(
  `
    mutation Enter($input: EnterRoomInput!) {
      result: enterRoom(input: $input) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);

/** Also collects the room's free chips, if they are due. */
export async function enterRoom(room: string, location?: string): Promise<void> {
  await sendCommand(ENTER, { room, location });
}
