import './shop.css';
import type { VNode } from 'preact';
import { request } from '../api/client.js';
import { unwrapResult, sendCommand } from '../api/commands.js';
import { REFUSAL } from '../api/fragments.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useAction, useQuery } from '../api/hooks.js';
import { balance, player } from '../api/session.js';
import { Heading, LoadingState, ErrorMessage } from '../ui/components.js';
import { formatChips, formatEnumName } from '../ui/format.js';
import { PlayerName } from '../ui/player-name.js';

const ITEM = graphql(`
  fragment ItemFields on ShopItem {
    id
    kind
    name
    emoji
    colour
    price
  }
`);
const SHOP = graphql(
  `
    query Shop {
      shopItems {
        ...ItemFields
      }
      me {
        items {
          worn
          item {
            ...ItemFields
          }
        }
      }
    }
  `,
  [ITEM],
);
const BUY = graphql(
  `
    mutation Buy($input: BuyItemInput!) {
      result: buyItem(input: $input) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);
const EQUIP = graphql(
  `
    mutation Wear($item: ID!, $worn: Boolean!) {
      wearItem(item: $item, worn: $worn) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);

interface Props {
  readonly item: ResultOf<typeof ITEM>;
  /** Undefined unless the player owns it. */
  readonly worn?: boolean;
  readonly onChange: () => void;
}

function ShopItem({ item: { id, kind, name, emoji, colour, price }, worn, onChange }: Props): VNode {
  const { run, isBusy, errorMessage } = useAction();
  const buyItem = (): void => run(() => sendCommand(BUY, { item: id, expectedPrice: price }).finally(onChange));
  const toggleEquipped = (): void =>
    run(async () => unwrapResult((await request(EQUIP, { item: id, worn: !worn }).finally(onChange)).wearItem));
  return (
    <li class="panel stack" aria-label={name}>
      <span class="item-preview" style={{ borderColor: colour }} aria-hidden="true">
        {emoji}
      </span>
      <div>
        <h3>{name}</h3>
        <small>{formatEnumName(kind)}</small>
      </div>
      {worn === undefined ? (
        <button class="primary" disabled={isBusy || price > balance.value} onClick={buyItem}>
          Buy for {formatChips(price)}
        </button>
      ) : (
        <button disabled={isBusy} onClick={toggleEquipped}>
          {worn ? 'Take off' : 'Wear'}
        </button>
      )}
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </li>
  );
}

export default function Shop(): VNode {
  const loaded = useQuery(SHOP, {});
  if (!loaded.data) return <LoadingState {...loaded} />;
  const { shopItems, me } = loaded.data;
  // An owner keeps an item that has gone off sale.
  const items = [
    ...new Map([...shopItems, ...me.items.map(({ item }) => item)].map((item) => [item.id, item])).values(),
  ];
  return (
    <>
      <Heading title="Shop" lead="Others see what you wear. None of it changes your luck.">
        <PlayerName
          name={player.value?.name ?? ''}
          wearing={me.items.filter(({ worn }) => worn).map(({ item }) => item)}
        />
      </Heading>
      {items.length === 0 && <p class="panel empty">The shelves are empty for now.</p>}
      <ul class="shop-items">
        {items.map((item) => (
          <ShopItem
            key={item.id}
            item={item}
            worn={me.items.find((own) => own.item.id === item.id)?.worn}
            onChange={loaded.reload}
          />
        ))}
      </ul>
    </>
  );
}
