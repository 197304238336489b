import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { buyShopItem, listLedger } from '../support/community.js';
import { REFUSAL_FRAGMENT } from '../support/player.js';
import { runConcurrently } from '../support/wait.js';
import { useApiCasino } from './casino.fixture.js';

// These tests replace the catalogue.
const casino = useApiCasino({ exclusive: true });

const CHANGE_FIELDS = `... on CatalogueChange { items { id onSale } } ${REFUSAL_FRAGMENT}`;
const createHat = (id, overrides?) => ({ id, kind: 'HAT', name: 'Straw hat', price: 10, emoji: '👒', ...overrides });
const listItems = (all = false) =>
  casino.visitor.request(`{ shopItems(all: ${all}) { id kind name price emoji colour onSale } }`);
const putItems = (caller, items) =>
  caller.request(
    `mutation ($items: [ShopItemInput!]!) { putShopItems(items: $items, reason: "Stock") { ${CHANGE_FIELDS} } }`,
    {
      items,
    },
  );
const retireItem = (caller, item) =>
  caller.request(`mutation ($item: ID!) { retireShopItem(item: $item, reason: "Old") { ${CHANGE_FIELDS} } }`, { item });
const wearItem = (player, item, worn = true) =>
  player.request(
    `mutation ($item: ID!) { wearItem(item: $item, worn: ${worn}) { ... on OwnedItem { worn } ${REFUSAL_FRAGMENT} } }`,
    { item },
  );
const listOwnedItems = async (player) => (await player.request('{ me { items { item { id } worn } } }')).items;

it('starts with items of every kind that pass its own validation', async () => {
  const items = await listItems();
  expect(new Set(items.map(({ kind }) => kind))).toEqual(new Set(['COCKTAIL', 'HAT', 'FRAME', 'TITLE']));
  expect((await putItems(await casino.createOperator(), items)).items).toHaveLength(items.length);
  expect(await listItems()).toEqual(items);
});

it('charges once for an item, whether the order is repeated or raced', async () => {
  const player = await casino.createGuest();
  const subscription = await player.subscribeToPlayerEvents();
  const [first, ...repeats] = await runConcurrently(5, () => buyShopItem(player, 'cap', { requestId: 'cap' }));
  expect(repeats).toEqual(Array(4).fill(first));
  expect(await buyShopItem(player, 'martini', { requestId: 'cap' })).toMatchObject({ code: 'REQUEST_ID_REUSED' });
  const raced = await runConcurrently(5, () => buyShopItem(player, 'top-hat'));
  expect(raced.filter(({ code }) => code === 'ALREADY_OWNED')).toHaveLength(4);

  expect(await player.getWallet()).toEqual({ available: 830, reserved: 0 });
  expect((await listLedger(player))[0]).toMatchObject({
    kind: 'PURCHASE',
    counterparty: 'shop',
    availableDelta: -150,
  });
  expect(await subscription.first(Boolean)).toMatchObject({ kind: 'ITEM_BOUGHT', wallet: { available: 980 } });
});

it('sells only what the wallet can pay for, at the price expected', async () => {
  const player = await casino.createGuest();
  expect(await buyShopItem(player, 'cap', { expectedPrice: 19 })).toMatchObject({ code: 'PRICE_CHANGED' });
  for (const item of ['yacht', 'no\tsuch'])
    expect(await buyShopItem(player, item)).toMatchObject({ code: 'NOT_FOUND' });
  const responses = await Promise.all([buyShopItem(player, 'gold-frame'), buyShopItem(player, 'card-shark')]);
  expect(responses.filter(({ code }) => code === 'INSUFFICIENT_CHIPS')).toHaveLength(1);
  expect(await listOwnedItems(player)).toHaveLength(1);
});

it('takes no chips if the item cannot be stored', async () => {
  const player = await casino.createGuest();
  await casino.sql(`ALTER TABLE owned_items ADD CONSTRAINT broken CHECK (item_id <> 'lemonade') NOT VALID`);
  await expect(buyShopItem(player, 'lemonade', { requestId: 'drink' })).rejects.toMatchObject({ code: 'RETRY' });
  await casino.sql('ALTER TABLE owned_items DROP CONSTRAINT broken');
  expect((await player.getWallet()).available).toBe(1_000);
  expect(await buyShopItem(player, 'lemonade', { requestId: 'drink' })).toMatchObject({ paid: 5 });
});

it('shows others at the table what each player wears, one item of a kind', async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const [ada, bob, cyd] = await Promise.all(['Ada', 'Bob', 'Cyd'].map((name) => casino.createGuest(name)));
  await Promise.all(['cap', 'top-hat', 'martini', 'regular'].map((item) => buyShopItem(ada, item)));
  await runConcurrently(8, (index) => wearItem(ada, index % 2 ? 'cap' : 'top-hat'));
  expect((await listOwnedItems(ada)).filter(({ worn }) => worn)).toHaveLength(1);
  for (const item of ['top-hat', 'martini', 'regular']) await wearItem(ada, item);
  await wearItem(ada, 'regular', false);
  expect(await wearItem(bob, 'cap')).toMatchObject({ code: 'NOT_FOUND' });

  for (const player of [ada, cyd, bob, ada]) await player.roulette({ room });
  await cyd.cancel({ room });
  const query = 'query ($room: ID!) { rouletteTable(room: $room) { players { name wearing { emoji } } } }';
  expect((await casino.visitor.request(query, { room })).players).toEqual([
    { name: 'Ada', wearing: [{ emoji: '🍸' }, { emoji: '🎩' }] },
    { name: 'Bob', wearing: [] },
  ]);
});

it('leaves a retired item with its owners, even one who bought as it went', async () => {
  const operator = await casino.createOperator();
  await putItems(operator, [createHat('sold'), createHat('unsold'), createHat('raced')]);
  const [owner, ...others] = await runConcurrently(6, () => casino.createGuest());
  await buyShopItem(owner, 'sold', { requestId: 'mine' });
  await Promise.all([retireItem(operator, 'sold'), retireItem(operator, 'unsold')]);
  expect(await buyShopItem(others[0], 'sold')).toMatchObject({ code: 'NOT_FOUND' });
  expect(await buyShopItem(owner, 'sold', { requestId: 'mine' })).toMatchObject({ paid: 10 });
  expect(await wearItem(owner, 'sold')).toEqual({ worn: true });
  const listSoldIds = async (all) => (await listItems(all)).map(({ id }) => id).filter((id) => id.endsWith('sold'));
  expect([await listSoldIds(false), await listSoldIds(true)]).toEqual([[], ['sold']]);

  await Promise.all([...others.map((player) => buyShopItem(player, 'raced')), retireItem(operator, 'raced')]);
  for (const player of others)
    expect((await player.getWallet()).available).toBe(1_000 - 10 * (await listOwnedItems(player)).length);
  const actions = await casino.sql(`SELECT reason FROM operator_actions WHERE action = 'retire shop item'`);
  expect(actions).toEqual(Array(3).fill({ reason: 'Old' }));
});

it.each([
  [{ price: 0 }, 'items[1].price'],
  [{ emoji: '<b>' }, 'items[1].emoji'],
  [{ emoji: '👒👒' }, 'items[1].emoji'],
  [{ emoji: null }, 'an emoji or a colour'],
  [{ colour: 'red;top:0' }, 'items[1].colour'],
  [{ name: 'two\nlines' }, 'items[1].name'],
  [{ id: 'FINE' }, 'listed twice'],
  [{ id: 'martini' }, 'keeps its kind'],
])('takes no item of a list that has %j', async (overrides, cause) => {
  const before = await listItems();
  const response = await putItems(await casino.createOperator(), [createHat('fine'), createHat('faulty', overrides)]);
  expect(response).toMatchObject({ code: 'INVALID_INPUT', message: expect.stringContaining(cause) });
  expect(await listItems()).toEqual(before);
});

it('is stocked by operators alone, and never past 200 items', async () => {
  await expect(putItems(await casino.createGuest(), [createHat('free')])).rejects.toMatchObject({ code: 'FORBIDDEN' });
  const operator = await casino.createOperator();
  const createBatch = (name) => Array.from({ length: 100 }, (_, index) => createHat(`${name}-${index}`));
  const responses = await Promise.all([putItems(operator, createBatch('a')), putItems(operator, createBatch('b'))]);
  expect(responses.filter(({ code }) => code)).toMatchObject([{ message: expect.stringContaining('at most 200') }]);
});
