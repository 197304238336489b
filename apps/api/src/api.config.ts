import { type ConfigType, registerAs } from '@nestjs/config';
import { z } from 'zod';
import { siteSettings } from '#domain/players';
import { listSetting, loadSettings, originSetting, portSetting, booleanSetting } from '#platform/config';

const proxySchema = z
  .string()
  .toLowerCase()
  .refine((range) => !range.endsWith('/0'), 'must not take in every address, or any caller could claim any address')
  .pipe(
    z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(['loopback', 'uniquelocal'])], {
      error: 'must be addresses, ranges such as 10.0.0.0/8, loopback or uniquelocal',
    }),
  );

const schema = siteSettings.safeExtend({
  CROUPIER_HOST: z.string().default('127.0.0.1'),
  CROUPIER_PORT: portSetting.default(4000),
  CROUPIER_TRUSTED_PROXIES: listSetting.pipe(z.array(proxySchema)).default([]),
  CROUPIER_GRAPHIQL: booleanSetting.default(false),
  CROUPIER_ALLOWED_ORIGINS: listSetting.pipe(z.array(originSetting)).default([]),
  CROUPIER_LOCALHOST_ORIGINS: booleanSetting.default(false),
  CROUPIER_GUESTS: z
    .union([z.string().trim().toLowerCase().pipe(z.literal('local')), booleanSetting], {
      error: 'must be true, false or local',
    })
    .default(false),
  CROUPIER_GUEST_CHIPS: z.coerce.number().int().min(0).max(1e12).default(1_000),
});

export const apiConfig = registerAs('api', () => loadSettings(schema));

export type ApiConfig = ConfigType<typeof apiConfig>;
