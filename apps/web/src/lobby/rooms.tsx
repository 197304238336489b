import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useQuery } from '../api/hooks.js';
import { player } from '../api/session.js';
import { GAMES } from '../games/registry.js';
import { getGamePath } from '../tables/links.js';
import { LoadingState } from '../ui/components.js';
import { FreeChips } from './free-chips.js';
import { LiveTables } from './live-tables.js';

/** Each visible room polls for its tables, so hundreds would exceed the player's rate limit. */
const MAX_VISIBLE_ROOMS = 4;
const RECENT_ROOMS_KEY = 'croupier.rooms';

const ROOMS = graphql(`
  query Rooms {
    rooms {
      id
      name
      games
      entryGrant {
        chips
      }
    }
  }
`);

function Room({ id, name, games, entryGrant }: ResultOf<typeof ROOMS>['rooms'][number]): VNode {
  const offered = GAMES.filter((game) => games.includes(game.id));
  return (
    <section class="room" aria-label={name}>
      <header class="heading">
        <h2>
          <bdi>{name}</bdi>
        </h2>
        {entryGrant && player.value && <FreeChips room={id} amount={entryGrant.chips} />}
      </header>
      {offered.length === 0 && <p class="empty">No game is on in this room.</p>}
      <LiveTables room={id} />
      <div class="game-cards">
        {offered.map(({ Art, LiveStatus, ...game }) => (
          <a class="game-card" href={getGamePath(id, game.id)}>
            <div class={`art art-${game.id}`} aria-hidden="true">
              <Art />
            </div>
            <div class="about">
              <h3>{game.name}</h3>
              <p class="muted">{game.tagline}</p>
              {LiveStatus && <LiveStatus room={id} />}
            </div>
          </a>
        ))}
      </div>
    </section>
  );
}

/** The rooms that this browser chose last come first, and then the main one. */
export function Rooms(): VNode {
  const loaded = useQuery(ROOMS, {}, player.value?.id);
  const [recentRoomIds, setRecentRoomIds] = useState(() => localStorage.getItem(RECENT_ROOMS_KEY)?.split(' ') ?? []);
  const rooms = loaded.data?.rooms;
  if (!rooms) return <LoadingState {...loaded} />;

  const preferredRooms = [...recentRoomIds, 'main'].flatMap((id) => rooms.filter((room) => room.id === id));
  const visibleRooms = [...new Set([...preferredRooms, ...rooms])].slice(0, MAX_VISIBLE_ROOMS);
  const selectRoom = (id: string): void => {
    const latest = [...new Set([id, ...recentRoomIds])].slice(0, MAX_VISIBLE_ROOMS);
    localStorage.setItem(RECENT_ROOMS_KEY, latest.join(' '));
    setRecentRoomIds(latest);
  };
  return (
    <>
      {rooms.length > MAX_VISIBLE_ROOMS && (
        <label class="room-chooser">
          Go to one of {rooms.length} rooms
          <select value={visibleRooms[0]?.id} onChange={(event) => selectRoom(event.currentTarget.value)}>
            {rooms
              .toSorted((a, b) => a.name.localeCompare(b.name))
              .map(({ id, name }) => (
                <option value={id}>{name}</option>
              ))}
          </select>
        </label>
      )}
      {visibleRooms.map((room) => (
        <Room key={room.id} {...room} />
      ))}
    </>
  );
}
