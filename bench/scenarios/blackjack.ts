import { BUSY_LOAD, STAKE } from '../harness/bets.js';
import { type Guest, GraphqlClient } from '../harness/graphql-client.js';
import { type Call, measureInterleaved, pick, roundTo } from '../harness/load.js';
import { type TableView, createTableCallFactory } from '../harness/tables.js';
import { runBesideBaseline } from '../baseline-bet/measure.js';

const TABLES_PER_CONNECTION = 4;
const STAND_ON = 17;

interface Blackjack extends TableView {
  readonly offers: readonly { readonly move: string }[];
  readonly play: { readonly hands: readonly [{ readonly total: number }] };
}

interface Craps extends TableView {
  readonly play: { readonly canRoll: boolean };
}

/** Gives each connection private tables of its own, so that no two requests race for one. */
async function createPrivateTableLoad<View>(
  client: GraphqlClient,
  open: (guest: Guest) => Promise<View>,
  play: (guest: Guest, view: View) => Promise<View>,
): Promise<Call> {
  const guests = await client.signIn(BUSY_LOAD.connections * TABLES_PER_CONNECTION);
  const seats = await Promise.all(guests.map(async (guest) => ({ guest, view: await open(guest) })));
  return async (turn, connection) => {
    const seat = pick(seats, connection * TABLES_PER_CONNECTION + (turn % TABLES_PER_CONNECTION));
    seat.view = await play(seat.guest, seat.view);
  };
}

function chooseMove({ offers, play }: Blackjack): string | undefined {
  const offered = (move: string): boolean => offers.some((offer) => offer.move === move);
  if (offered('DECLINE')) return 'DECLINE';
  if (!offered('STAND')) return undefined;
  return play.hands[0].total < STAND_ON ? 'HIT' : 'STAND';
}

function createBlackjackLoad(client: GraphqlClient): Promise<Call> {
  const call = createTableCallFactory<Blackjack>(
    client,
    'Blackjack',
    'offers { move } play { dealer { cards } hands { cards total result returned } } wallet { available }',
  );
  const open = call('openBlackjackTable', 'OpenTableInput');
  const [bet, play] = [call('betBlackjack', 'TableBetInput'), call('playBlackjack', 'BlackjackMoveInput')];
  return createPrivateTableLoad(
    client,
    (guest) => open(guest, {}),
    async (guest, { id: table }) => {
      let view = await bet(guest, { table, stake: STAKE });
      for (let move = chooseMove(view); move; move = chooseMove(view)) {
        view = await play(guest, { table, revision: view.revision, move });
      }
      return view;
    },
  );
}

/** One roll, with a new pass bet first whenever the last one has been decided. */
function createCrapsLoad(client: GraphqlClient): Promise<Call> {
  const call = createTableCallFactory<Craps>(
    client,
    'Craps',
    'play { point canRoll rolls { dice } } wallet { available }',
  );
  const open = call('openCrapsTable', 'OpenTableInput');
  const [bet, roll] = [call('betCraps', 'CrapsBetInput'), call('rollCraps', 'TurnInput')];
  return createPrivateTableLoad(
    client,
    (guest) => open(guest, {}),
    async (guest, view) => {
      const table = view.id;
      const { revision } = view.play.canRoll ? view : await bet(guest, { table, selection: 'pass', stake: STAKE });
      return roll(guest, { table, revision });
    },
  );
}

export function measureBlackjack(): Promise<object> {
  return runBesideBaseline(async (environment, baselineBet) => {
    const client = new GraphqlClient((await environment.startCasino()).url);
    const calls = [await createBlackjackLoad(client), await createCrapsLoad(client), baselineBet] as const;
    const [hands, crapsRolled, baseline] = await measureInterleaved({ ...BUSY_LOAD, warmUpSeconds: 8 }, calls);
    const ratio = roundTo(hands.perSecond / baseline.perSecond);
    return { ratio, ...hands, usualPerSecond: baseline.perSecond, crapsRolls: crapsRolled };
  });
}
