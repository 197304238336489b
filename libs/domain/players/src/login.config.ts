import { registerAs } from '@nestjs/config';
import { loadSettings, positiveIntegerSetting } from '#platform/config';
import { guildSettings } from './guild-membership.js';

const SECONDS_PER_DAY = 86_400;

const schema = guildSettings.extend({
  CROUPIER_LOGIN_SECONDS: positiveIntegerSetting.max(365 * SECONDS_PER_DAY).default(30 * SECONDS_PER_DAY),
});

export const loginConfig = registerAs('login', () => loadSettings(schema));
