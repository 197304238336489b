import type { Type } from '@nestjs/common';
import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import { Refusal } from '#core/common';
import { isId } from '#platform/database';
import { MAX_PAGE_SIZE } from './limits.js';

@ArgsType()
export class PageArgs {
  @Field(() => Int, { defaultValue: 20, description: `How many items, from 1 to ${MAX_PAGE_SIZE}.` })
  first!: number;

  @Field(() => String, { nullable: true, description: "The previous page's `next`." })
  after?: string | null;
}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly next: string | null;
}

export function createPageType(name: string, item: Type): Type {
  @ObjectType(name, { description: 'One page of a list, newest first.' })
  class PageModel implements Page<unknown> {
    @Field(() => [item], { description: 'The items on this page.' })
    items!: unknown[];

    @Field(() => String, { nullable: true, description: 'Pass as `after` for the next page. Null on the last.' })
    next!: string | null;
  }
  return PageModel;
}

export function checkPageSize(size: number): number {
  if (size >= 1 && size <= MAX_PAGE_SIZE) return size;
  throw new Refusal('INVALID_INPUT', `A page has 1 to ${MAX_PAGE_SIZE} items, not ${size}.`);
}

export interface PageSource<Item, Key> {
  /** Returns undefined if `text` is not a valid key. */
  parseKey(text: string): Key | undefined;
  getKey(item: Item): string;
  read(before: Key | undefined, limit: number): Promise<Item[]>;
}

export async function readPage<Item, Key>(
  { first, after }: PageArgs,
  source: PageSource<Item, Key>,
): Promise<Page<Item>> {
  const before = after ? source.parseKey(after) : undefined;
  if (after && before === undefined)
    throw new Refusal('INVALID_INPUT', '`after` is not the `next` of an earlier page.');
  const rows = await source.read(before, checkPageSize(first) + 1);
  const last = rows.length > first ? rows[first - 1] : undefined;
  return { items: rows.slice(0, first), next: last === undefined ? null : source.getKey(last) };
}

/** For a list ordered by id. */
export function readPageById<Item extends { readonly id: string }>(
  page: PageArgs,
  read: PageSource<Item, string>['read'],
): Promise<Page<Item>> {
  return readPage(page, { parseKey: (text) => (isId(text) ? text : undefined), getKey: ({ id }) => id, read });
}
