import { z } from 'zod';
import { quoteText, Refusal, createTextSchema } from '#core/common';

/** Every kind of item, with the description that the API publishes for it. A player wears one of each. */
export const ITEM_KINDS = {
  COCKTAIL: "Stands by the player's seat.",
  HAT: 'Sits above their name.',
  FRAME: 'Goes around their name.',
  TITLE: "Follows their name. The item's name is the title.",
} as const;

export type ItemKind = keyof typeof ITEM_KINDS;

export const MAX_ITEMS = 200;

const ITEM_ID = /^[a-z0-9][a-z0-9-]{0,31}$/;
const ONE_EMOJI = new RegExp('^\\p{RGI_Emoji}$', 'v');

const trimmed = z.string().trim();

export const itemSchema = z
  .strictObject({
    id: trimmed.toLowerCase().regex(ITEM_ID, 'must be up to 32 letters, digits and hyphens'),
    kind: trimmed.toUpperCase().pipe(z.enum(Object.keys(ITEM_KINDS) as ItemKind[])),
    name: trimmed
      .pipe(createTextSchema(40))
      .refine((name) => !/\p{Bidi_Control}/u.test(name), 'must not change the direction of text'),
    price: z.int().min(1).max(1_000_000_000),
    emoji: trimmed.regex(ONE_EMOJI, 'must be one emoji').nullable().default(null),
    colour: trimmed
      .toLowerCase()
      .regex(/^#[0-9a-f]{6}$/, 'must be a colour such as "#d4af37"')
      .nullable()
      .default(null),
    onSale: z.boolean().default(true),
  })
  .refine(
    ({ emoji, colour }) => emoji !== null || colour !== null,
    'needs an emoji or a colour (in YAML, quote "#rrggbb")',
  );

export type Item = z.output<typeof itemSchema>;

/** The stored form of an id as typed. A malformed one names no item. */
export function parseItemId(text: string): string {
  const { data } = itemSchema.shape.id.safeParse(text);
  if (data === undefined) throw createUnknownItemRefusal(text);
  return data;
}

export const createUnknownItemRefusal = (id: string): Refusal =>
  new Refusal('NOT_FOUND', `The shop has no item ${quoteText(id)}.`);
