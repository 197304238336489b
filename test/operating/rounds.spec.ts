import { expect, it } from '@jest/globals';
import { waitForStart, getRoundWorkflow } from '../support/histories.js';
import { CARD_PATTERN, readTableSecrets } from '../support/tables.js';
import { ROUND_FIELDS, TABLE_FIELDS, TEMPORAL_UI_URL, useOperatorFixture } from './operator.fixture.js';

const { casino, operator, mutate, listOperatorActions, startHeadsUpHand, placeOpenRouletteBet } = useOperatorFixture();

it.concurrent("shows no card and no seed in the middle of a hand of hold'em, or after a fold", async () => {
  const { room, ada } = await startHeadsUpHand();
  const { state, serverSeed } = await readTableSecrets(casino, ada);
  expect(JSON.stringify(state)).toMatch(CARD_PATTERN);
  const outcome = 'outcome { ... on HoldemOutcome { board players { hole } } }';
  const fetchReports = () =>
    operator.requestAll(`{ roundReport(id: "${ada.id}") { ${ROUND_FIELDS} ${outcome} } roundReports(first: 100) { ${ROUND_FIELDS} }
        tableReports(room: "${room}") { items { ${TABLE_FIELDS} } } holdemTable(id: "${ada.id}") { ${ada.fields} } }`);

  const midHand = await fetchReports();
  expect(midHand.roundReport).toMatchObject({ id: ada.view.round.id, status: 'OPEN', tableId: ada.id });
  expect(midHand.roundReports.map(({ id }) => id)).toContain(ada.view.round.id);
  await ada.play('FOLD');
  const folded = await fetchReports();
  expect(folded.roundReport.status).toBe('SETTLED');
  expect(JSON.stringify([midHand, folded])).not.toMatch(CARD_PATTERN);
  expect(JSON.stringify([midHand, folded])).not.toContain(serverSeed);
});

it.concurrent('pages the bets of a round, retries it, voids it and wakes its table', async () => {
  const { room, player, bet } = await placeOpenRouletteBet();
  const later = await player.roulette({ room, selection: 'black' });
  const fetchBetPage = async (after) =>
    (
      await operator.request(
        `{ roundReport(id: "${bet.id.toUpperCase()}") { bets(first: 1, after: ${JSON.stringify(after)}) { items { id } next } } }`,
      )
    ).bets;
  expect([await fetchBetPage(null), await fetchBetPage(later.id)]).toEqual([
    { items: [{ id: later.id }], next: later.id },
    { items: [{ id: bet.id }], next: null },
  ]);
  expect(await operator.request('{ roundReport(id: "nothing") { id } }')).toBeNull();

  const { id } = bet.round;
  const workflow = getRoundWorkflow(casino, 'roulette', room, bet);
  const { runId } = await waitForStart(workflow);
  const retry = () => mutate(`retryWorkflow(id: "${id}", reason: "slow")`, 'Workflow', 'link');
  expect(await retry()).toEqual({ link: `${TEMPORAL_UI_URL}/namespaces/default/workflows/roulette%2F${room}%2F${id}` });
  expect((await workflow.describe()).runId).not.toBe(runId);

  const voided = await mutate(`voidRound(id: "${id}", reason: "misprint")`, 'RoundReport', 'status voidReason');
  expect(voided).toEqual({ status: 'VOIDED', voidReason: 'misprint' });
  expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  expect(await retry()).toMatchObject({ code: 'ROUND_DECIDED' });
  expect(await listOperatorActions(id)).toEqual([
    { operator: 'olga', action: 'retry workflow', reason: 'slow' },
    { operator: 'olga', action: 'void round', reason: 'misprint' },
  ]);
  const woken = await mutate(`wakeRouletteTable(room: "${room}", reason: "show")`, 'RoundReport', 'status betCount');
  expect(woken).toEqual({ status: 'OPEN', betCount: 0 });
});
