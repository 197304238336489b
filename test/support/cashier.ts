import { afterAll, beforeAll, expect } from '@jest/globals';
import { useCasino } from './casino.js';
import { signInDiscordPlayer } from './cookie-client.js';
import { createDiscordUser, FakeDiscord } from './discord.js';
import { REFUSAL_FRAGMENT } from './player.js';
import { FakeUnbelievaBoat } from '../../bench/fakes/unbelievaboat.js';
import { waitUntil } from './wait.js';

const CASH_PER_CHIP = 10;
export const TRANSFER_FIELDS = 'id direction chips cash status note';

/** A casino whose cashier trades ten cash for a chip, with both outside services beside it. */
export function useCashier(env = {}) {
  const [discord, boat] = [new FakeDiscord(), new FakeUnbelievaBoat()];
  beforeAll(() => Promise.all([discord.start(), boat.start()]));
  const casino = useCasino(() => ({
    env: {
      ...discord.settings('https://casino.example'),
      ...boat.settings,
      CROUPIER_CASHIER_RATE: `${CASH_PER_CHIP}:1`,
      ...env,
    },
  }));
  afterAll(() => Promise.all([discord.stop(), boat.stop()]));

  /** A Discord user with 1,000 cash and, through an ordinary deposit, 100 chips. */
  async function customer() {
    const player = await signInDiscordPlayer(casino, discord, createDiscordUser());
    const transfer = (name) => (chips, input?) =>
      player.mutate(name, 'TransferInput', { chips, ...input }, `... on Transfer { ${TRANSFER_FIELDS} }`);
    const read = ({ id }) => player.request(`{ transfer(id: "${id}") { ${TRANSFER_FIELDS} } }`);
    const waitForTransfer = (started) =>
      waitUntil(async () => {
        const found = await read(started);
        return found.status !== 'PENDING' && found;
      });
    const holdings = async () => ({ cash: boat.cash.get(player.discordId), ...(await player.getWallet()) });
    const worth = ({ cash, available, reserved }) => cash + (available + reserved) * CASH_PER_CHIP;
    const helpers = { deposit: transfer('deposit'), withdraw: transfer('withdraw'), read, waitForTransfer, holdings };

    boat.cash.set(player.discordId, 2_000);
    expect(await waitForTransfer(await helpers.deposit(100))).toMatchObject({ status: 'COMPLETED' });
    return Object.assign(player, helpers, { worth: async () => worth(await holdings()) });
  }

  const listPatches = ({ id }) => boat.requests.filter(({ reason }) => reason?.includes(id));

  const resolve = async ({ id }, applied, attempt = listPatches({ id }).length) =>
    (await casino.createOperator())
      .request(`mutation { resolveTransfer(id: "${id}", attempt: ${attempt}, applied: ${applied}, reason: "read the audit log") {
      ... on Transfer { ${TRANSFER_FIELDS} } ${REFUSAL_FRAGMENT} } }`);

  const workflowOf = ({ id }) => casino.temporal.workflow.getHandle(`transfer/${id}`);

  return { casino, boat, customer, resolve, listPatches, workflowOf };
}

/** Every customer's holdings before, and after a transfer of 30 chips each way. Each is worth 2,000 cash. */
export const INITIAL_HOLDINGS = { cash: 1_000, available: 100, reserved: 0 };
export const HOLDINGS_AFTER = {
  deposit: { cash: 700, available: 130, reserved: 0 },
  withdraw: { cash: 1_300, available: 70, reserved: 0 },
};
