import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { LoopbackServer } from '../../bench/fakes/loopback.js';
import { HOLDINGS_AFTER, useCashier } from '../support/cashier.js';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { runConcurrently, waitUntil } from '../support/wait.js';
import { STUCK_QUERY, OPERATOR_ENV, useOperatorFixture } from './operator.fixture.js';

const { casino, boat, customer } = useCashier(OPERATOR_ENV);
const { operator, runCliJson, startHeadsUpHand, placeOpenRouletteBet } = useOperatorFixture(casino);

class Webhook extends LoopbackServer {
  attempts = [];
  messages = [];
  refusals = [];

  handle({ url, body, send }) {
    this.attempts.push({ at: Date.now(), path: url.pathname + url.search });
    if (this.refusals.length > 0) return send(...this.refusals.shift());
    this.messages.push(JSON.parse(body));
    send(200, {});
  }
}
const webhook = new Webhook();
beforeAll(() => webhook.start());
afterAll(() => webhook.stop());

const makeTasksOverdue = (room, lastError = null) =>
  casino.sql(
    `UPDATE scheduled_tasks SET due_at = now() - interval '1 min', last_error = $2 WHERE room_id = $1`,
    room,
    lastError,
  );

/** Creates a withdrawal that UnbelievaBoat applies without responding. */
async function createTransferInDoubt() {
  const player = await customer();
  boat.next('PATCH', player.discordId, ({ apply, response }) => (apply(), response.destroy()));
  return { player, transfer: await player.waitForTransfer(await player.withdraw(30)) };
}

it('lists a transfer in doubt at once, and resolves it', async () => {
  const { player, transfer } = await createTransferInDoubt();
  const { id } = transfer;
  expect(await operator.request(STUCK_QUERY)).toMatchObject([{ kind: 'TRANSFER', id, cause: transfer.note }]);
  expect(await runCliJson('transfers')).toMatchObject([{ id, attempt: 1, auditReason: `Croupier withdrawal ${id}` }]);
  const resolve = ['transfers', 'resolve', id, 'applied', '--reason', 'It is in the log', '--attempt'];
  expect(await casino.runCli([...resolve, '2'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('attempt 1'),
  });
  expect(await runCliJson(...resolve, '1')).toMatchObject({ status: 'COMPLETED' });
  expect(await player.holdings()).toEqual(HOLDINGS_AFTER.withdraw);
  expect(await operator.request(STUCK_QUERY)).toEqual([]);
});

it('lists what is stuck, and two APIs post each to the webhook once, retrying when it refuses', async () => {
  const [{ transfer }, wheel, cards, sender] = await Promise.all([
    createTransferInDoubt(),
    placeOpenRouletteBet(),
    startHeadsUpHand(),
    customer(),
  ]);
  await casino.worker.kill();
  const unsent = await sender.withdraw(30);
  await casino.sql(`UPDATE transfers SET created_at = now() - interval '1 min' WHERE id = $1`, unsent.id);
  await casino.sql(`UPDATE scheduled_tasks SET due_at = now() - interval '1 min' WHERE subject_id = $1`, unsent.id);
  await makeTasksOverdue(wheel.room);
  await makeTasksOverdue(cards.room, 'tendTable: `@everyone` [a](b)\n<@1>');

  const stuck = await runCliJson('rounds', '--stuck');
  expect(stuck).toMatchObject([
    { kind: 'TRANSFER', id: unsent.id, cause: expect.stringContaining('no step has run') },
    { kind: 'ROUND', id: wheel.bet.round.id, game: 'roulette', cause: expect.stringContaining('no step has run') },
    { kind: 'ROUND', id: cards.ada.view.round.id, game: 'holdem', cause: expect.stringContaining('tendTable') },
    { kind: 'TRANSFER', id: transfer.id, cause: transfer.note },
  ]);
  expect(await operator.request(STUCK_QUERY)).toEqual(
    stuck.map((item) => ({ ...item, since: new Date(item.since).toISOString() })),
  );

  webhook.refusals.push([429, {}, { 'retry-after': '3' }]);
  await runConcurrently(2, () =>
    casino.startApi({ CROUPIER_ALERT_WEBHOOK_URL: `${webhook.url}/secret-token?thread_id=7` }),
  );
  const [first] = await waitUntil(() => webhook.messages.length > 0 && webhook.messages);
  expect(webhook.attempts[1].at - webhook.attempts[0].at).toBeGreaterThanOrEqual(3_000);
  expect(webhook.attempts[1].path).toBe('/secret-token?thread_id=7&wait=true');
  expect(first.allowed_mentions).toEqual({ parse: [] });
  expect(first.content).toContain("`tendTable: '@everyone' [a](b) <@1>`");
  for (const { link } of stuck) expect(first.content).toContain(`<${link}>`);

  const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
  await runConcurrently(12, async () => (await casino.createGuest()).spin({ room }));
  await makeTasksOverdue(room, '🎰'.repeat(1_000));
  const { content } = await waitUntil(() => webhook.messages[1]);
  for (const { id } of stuck) expect(content).not.toContain(id);
  expect(content.length).toBeLessThanOrEqual(2_000);
  expect(content.match(/is stuck/g).length + Number(/And (\d+) more/.exec(content)[1])).toBe(12);
  expect(webhook.attempts).toHaveLength(3);
  expect(casino.logs.join()).not.toContain('secret-token');
});
