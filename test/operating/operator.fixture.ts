import { beforeAll, expect } from '@jest/globals';
import { LONG_BETTING_WINDOW, useSharedCasino } from '../support/casino.js';
import { REFUSAL_FRAGMENT } from '../support/player.js';
import { HOUR_MS, joinTable, openTable, expireDeadline, sendWakeSignal } from '../support/tables.js';
import { waitUntil } from '../support/wait.js';

export const TEMPORAL_UI_URL = 'http://127.0.0.1:8233';
export const HOLDEM_RULES = { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS };
export const TABLE_FIELDS = 'id game room mode isPrivate playerCount openRoundId';
const BETS_FIELDS = 'bets { items { id playerId selection stake status returned placedAt settledAt } next }';
export const ROUND_FIELDS = `id game room status outcome { __typename } commitment serverSeed clientSeed nonce voidReason
  betCount tableId workflowId trouble link ${BETS_FIELDS}`;
export const STUCK_QUERY = '{ stuck(first: 100) { kind id game room since cause workflowId link } }';

export const OPERATOR_ENV = { CROUPIER_TEMPORAL_UI_URL: TEMPORAL_UI_URL };

/** An operator of `casino`, and functions that set up rounds and tables to administer. */
export function useOperatorFixture(casino = useSharedCasino({ env: OPERATOR_ENV })) {
  let operatorClient;
  beforeAll(async () => (operatorClient = await casino.createOperator()));
  const operator = {
    request: (...args) => operatorClient.request(...args),
    requestAll: (query) => operatorClient.client.request(query),
  };

  async function runCliJson(...args) {
    const { stdout, stderr, exitCode } = await casino.runCli([...args, '--json'], {
      env: { USER: 'olaf', SUDO_USER: undefined },
    });
    expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
    return JSON.parse(stdout);
  }

  const mutate = (call, type, fields) =>
    operator.request(`mutation { ${call} { ... on ${type} { ${fields} } ${REFUSAL_FRAGMENT} } }`);
  const setMode = ({ id }, mode, reason = 'a new felt') =>
    mutate(`setTableMode(table: "${id}", mode: ${mode}, reason: "${reason}")`, 'TableReport', TABLE_FIELDS);
  const listTables = async (room) =>
    (await operator.request(`{ tableReports(room: "${room}") { items { ${TABLE_FIELDS} } } }`)).items;
  const listOperatorActions = async (subject) =>
    (
      await operator.request(`{ operatorActions(subject: "${subject}") { items { operator action reason } } }`)
    ).items.reverse();

  async function startHeadsUpHand() {
    const room = await casino.createRoom({ holdem: HOLDEM_RULES });
    const ada = await openTable(casino, 'Holdem', { room, buyIn: 100 });
    const ben = await joinTable(casino, ada, { buyIn: 100 });
    await expireDeadline(casino, ada);
    return { room, ada, ben };
  }

  /** Places a roulette bet whose window lasts until `spin` is called. */
  async function placeOpenRouletteBet() {
    const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
    const player = await casino.createGuest();
    const bet = await player.roulette({ room });
    async function spin() {
      await casino.sql('UPDATE rounds SET closes_at = now() WHERE id = $1', bet.round.id);
      await sendWakeSignal(casino, `roulette/${room}/${bet.round.id}`);
      await waitUntil(async () => (await player.getRouletteTable(room)).phase === 'IDLE');
      return player.bet(bet.id);
    }
    return { room, player, bet, spin, table: (await listTables(room))[0] };
  }

  return {
    casino,
    operator,
    runCliJson,
    mutate,
    setMode,
    listTables,
    listOperatorActions,
    startHeadsUpHand,
    placeOpenRouletteBet,
  };
}
