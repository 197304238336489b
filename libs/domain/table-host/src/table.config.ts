import { type ConfigType, registerAs } from '@nestjs/config';
import { z } from 'zod';
import { positiveIntegerSetting, loadChipPolicy, loadSettings } from '#platform/config';

const schema = z.object({
  CROUPIER_IDLE_SEAT_MS: positiveIntegerSetting.default(600_000),
  CROUPIER_MAX_SEATS_PER_PLAYER: positiveIntegerSetting.default(8),
  CROUPIER_TABLE_JOINS_PER_MINUTE: positiveIntegerSetting.default(20),
});

export const tableConfig = registerAs('table', () => {
  const settings = loadSettings(schema);
  return {
    idleSeatMs: settings.CROUPIER_IDLE_SEAT_MS,
    maxSeatsPerPlayer: settings.CROUPIER_MAX_SEATS_PER_PLAYER,
    joinsPerMinute: settings.CROUPIER_TABLE_JOINS_PER_MINUTE,
    /** With the cashier on, a guest could otherwise lose chips on purpose to a player who can withdraw them. */
    separatesGuests: loadChipPolicy().cashier,
  };
});

export type TableSettings = ConfigType<typeof tableConfig>;
