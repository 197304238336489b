import './play.css';
import type { VNode } from 'preact';
import { useRoute } from 'preact-iso';
import { request } from '../api/client.js';
import { graphql } from '../api/graphql.js';
import { useAsyncData } from '../api/hooks.js';
import { enterRoom } from '../api/rooms.js';
import { player } from '../api/session.js';
import { GameContext } from '../games/descriptor.js';
import { findGame } from '../games/registry.js';
import { LoadingState, ErrorMessage } from '../ui/components.js';
import { GameUnavailable } from './game-layout.js';

const ROOM_LOCATIONS = graphql(`
  query RoomLocations($room: ID!) {
    room(id: $room) {
      games
      locationsReportedBy
      locations {
        game
        locations
      }
    }
  }
`);

const LOCATION = graphql(`
  query Location($room: ID!) {
    me {
      location(room: $room)
    }
  }
`);

/** Enters the room and, if locations are self-reported, moves the player to one that allows `game`. */
async function enterGame(
  roomId: string,
  game: string,
): Promise<{ isAvailable: boolean; requiredLocations?: readonly string[] }> {
  const { room } = await request(ROOM_LOCATIONS, { room: roomId });
  if (!room?.games.includes(game)) return { isAvailable: false };
  if (!player.value) return { isAvailable: true };
  const allowedLocations = room.locations.find((bound) => bound.game === game)?.locations;
  const location = allowedLocations && (await request(LOCATION, { room: roomId })).me.location;
  const requiredLocations = allowedLocations?.includes(location ?? '') ? undefined : allowedLocations;
  if (room.locationsReportedBy) return { isAvailable: true, requiredLocations };
  await enterRoom(roomId, requiredLocations?.[0]);
  return { isAvailable: true };
}

export default function GameRoute(): VNode {
  const { room = '', game = '', table } = useRoute().params;
  const descriptor = findGame(game);
  const gameAccess = useAsyncData(() => enterGame(room, game), [room, game, player.value?.id]);
  if (!gameAccess.data) return <LoadingState {...gameAccess} />;
  const { isAvailable, requiredLocations } = gameAccess.data;
  if (!descriptor || !isAvailable) return <GameUnavailable />;
  return (
    <GameContext.Provider value={descriptor}>
      <ErrorMessage>
        {requiredLocations &&
          `You can bet here only while your community sees you in: ${requiredLocations.join(', ')}.`}
      </ErrorMessage>
      <descriptor.Page key={player.value?.id} room={room} tableId={table} />
    </GameContext.Provider>
  );
}
