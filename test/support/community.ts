import { REFUSAL_FRAGMENT } from './player.js';

export const DAY_MS = 86_400_000;
const WALLET = 'wallet { available reserved }';
export const LIMITS_FIELDS = 'dailyLoss leftToday dayEndsAt breakEndsAt pending { dailyLoss from }';

export const enterRoom = (player, input?) =>
  player.mutate('enterRoom', 'EnterRoomInput', input, `... on OwnRoomEntry { granted location nextGrantAt ${WALLET} }`);

export const leaveRoom = (player, room) =>
  player.request(
    `mutation ($room: ID!) { leaveRoom(room: $room) { ... on Whereabouts { location } ${REFUSAL_FRAGMENT} } }`,
    {
      room,
    },
  );

export const adjustPlayerBalance = (operator, { id }, chips, input?) =>
  operator.mutate(
    'adjustBalance',
    'AdjustBalanceInput',
    { player: id, chips, reason: 'A prize', ...input },
    `... on Adjustment { id ${WALLET} }`,
  );

export const buyShopItem = (player, item, input?) =>
  player.mutate('buyItem', 'BuyItemInput', { item, ...input }, '... on OwnedItem { item { id } paid boughtAt worn }');

export const setLossLimit = (player, chips) =>
  player.request(
    `mutation ($chips: Chips) { setDailyLossLimit(chips: $chips) { ... on SelfLimits { ${LIMITS_FIELDS} } ${REFUSAL_FRAGMENT} } }`,
    { chips },
  );

export const takeBreak = (player, hours) =>
  player.request(
    `mutation ($hours: Int!) { takeBreak(hours: $hours) { ... on SelfLimits { ${LIMITS_FIELDS} } ${REFUSAL_FRAGMENT} } }`,
    {
      hours,
    },
  );

export const listLedger = async (player) =>
  (await player.request('{ ledger(first: 100) { items { kind counterparty availableDelta reservedDelta note } } }'))
    .items;

/** Rules for slots that never pay, so that a test can count on a loss. */
export const createLosingSlotsRules = (pace = null) => ({
  pace,
  maxStake: 1_000,
  paytable: {
    symbols: ['salt', 'pepper'].map((name) => ({ name, weight: 50, fourAlike: 0, threeAlike: 0 })),
    twoPairs: 0,
  },
});

/** Moves a wallet's timestamps `hours` into the past. */
export async function advancePlayerClock(casino, { id }, hours) {
  const [{ limits }] = await casino.sql('SELECT limits FROM wallets WHERE player_id = $1', id);
  if (limits?.pending) limits.pending.from -= hours * 3_600_000;
  if (limits?.breakEndsAt) limits.breakEndsAt -= hours * 3_600_000;
  await casino.sql(
    `UPDATE wallets SET granted_at = granted_at - $2::int * interval '1 h', bailout_granted_at = bailout_granted_at - $2 * interval '1 h',
       play_day = play_day - $2 / 24, limits = $3 WHERE player_id = $1`,
    id,
    hours,
    limits,
  );
}
