import { quoteText, splitWords } from '#core/common';
import { queryField, REFUSAL, runMutation } from '../api.js';
import { type Commands, type Context, fetchWallet, type Handler, sendInput } from '../context.js';
import { formatChips, formatEnumName } from '../format.js';
import { graphql } from '../graphql.js';
import { createInputError, suggestWord } from '../input.js';
import { createMessage } from '../message.js';
import { formatBalance } from '../results.js';

const SHOP_ITEMS = graphql(`
  query {
    shopItems {
      id
      name
      kind
      price
    }
  }
`);
const OWNED_ITEMS = graphql(`
  query {
    me {
      items {
        item {
          id
          name
        }
      }
    }
  }
`);
const WEAR_ITEM = graphql(
  `
    mutation ($item: ID!, $worn: Boolean!) {
      wearItem(item: $item, worn: $worn) {
        ...Refusal
      }
    }
  `,
  [REFUSAL],
);
const BUY_ITEM = graphql(
  `
    mutation ($input: BuyItemInput!) {
      buyItem(input: $input) {
        ...Refusal
      }
    }
  `,
  [REFUSAL],
);

function selectItem<Item extends { id: string; name: string }>(
  items: readonly Item[],
  { text = '' }: Context,
  label: string,
): Item {
  const normalizeName = ({ name }: Item): string => splitWords(name).join(' ');
  const item = items.find(({ id }) => id === text) ?? items.find((candidate) => normalizeName(candidate) === text);
  if (item) return item;
  throw createInputError(
    `${quoteText(text)} is not ${label}. ${suggestWord(text, items.map(normalizeName), 'Type "shop" for the list.')}`,
  );
}

const showShop: Handler = async (context) => {
  const lines = (await queryField(context.api, SHOP_ITEMS)).map(
    ({ name, kind, price }) => `${name} (${formatEnumName(kind)}): ${formatChips(price)}`,
  );
  return lines.length > 0 ? createMessage(...lines) : createMessage('Nothing is for sale.');
};

const buyItem: Handler = async (context) => {
  const { id, name, price } = selectItem(await queryField(context.api, SHOP_ITEMS), context, 'for sale');
  await sendInput(context, BUY_ITEM, { item: id, expectedPrice: price });
  return createMessage(`You bought ${name} for ${formatChips(price)}.`, formatBalance(await fetchWallet(context)));
};

const setItemWorn: Handler = async (context) => {
  const { items } = await queryField(context.api, OWNED_ITEMS);
  const { id, name } = selectItem(
    items.map(({ item }) => item),
    context,
    'yours',
  );
  const worn = context.name === 'wear';
  await runMutation(context.api, WEAR_ITEM, { item: id, worn });
  return createMessage(`You ${worn ? 'put on' : 'take off'} ${name}.`);
};

export const SHOP_COMMANDS: Commands = {
  shop: { description: 'what is for sale', execute: showShop },
  buy: { parameters: 'ITEM...', description: 'buy an item', execute: buyItem },
  wear: { parameters: 'ITEM...', description: 'put an item on', execute: setItemWorn },
  remove: { parameters: 'ITEM...', description: 'take an item off', execute: setItemWorn },
};
