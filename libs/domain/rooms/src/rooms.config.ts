import { registerAs } from '@nestjs/config';
import { loadChipPolicy } from '#platform/config';
import { loadMinWindowMs } from './rules-validation.js';

export const roomsConfig = registerAs('rooms', () => ({
  allowsFreeChips: loadChipPolicy().freeChips,
  minWindowMs: loadMinWindowMs(),
}));
