import { Refusal } from '#core/common';
import type { Wallet } from '#domain/ledger';
import type { RulesVersion } from './room-rules.js';

/** A reported location counts only while the room's rules still name its reporter. */
export function findLocation({ roomId, rules }: RulesVersion, { locations }: Wallet): string | undefined {
  return locations?.find(({ room, reportedBy }) => room === roomId && reportedBy === rules.locationsReportedBy)
    ?.location;
}

/** The refusal, if the player's location does not allow staking on `game`. */
export function findLocationRefusal(room: RulesVersion, game: string, wallet: Wallet): Refusal | undefined {
  const bound = room.rules.locations[game];
  if (!bound) return undefined;
  const location = findLocation(room, wallet);
  if (location !== undefined && bound.includes(location)) return undefined;
  return new Refusal('WRONG_LOCATION', `In room ${room.roomId}, ${game} is played only in: ${bound.join(', ')}.`);
}
