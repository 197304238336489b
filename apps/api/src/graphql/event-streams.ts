import { ArgsType, Field } from '@nestjs/graphql';
import { toPublicError } from './errors.js';

/** An event that is identical for all subscribers and has no field arguments. `key` is the stored event. */
export class PublicEvent<Event> {
  constructor(
    readonly key: object,
    readonly event: Event,
  ) {}
}

/** Unlike a generator, this closes its source even while it is waiting for an item. */
export function mapEvents<From, To>(
  source: AsyncIterator<From>,
  map: (item: From) => To | Promise<To>,
  onClose?: () => void,
): AsyncIterableIterator<To> {
  const close = async (): Promise<IteratorResult<To>> => {
    onClose?.();
    await source.return?.();
    return { done: true, value: undefined };
  };
  return {
    async next() {
      try {
        const item = await source.next();
        return item.done ? await close() : { done: false, value: await map(item.value) };
      } catch (error) {
        await close();
        throw toPublicError(error);
      }
    },
    return: close,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** For `@Subscription`: what the stream yields is already the field's value. */
export const resolveYieldedEvent = (event: unknown): unknown => event;

@ArgsType()
export class CursorArgs {
  @Field(() => String, {
    nullable: true,
    description: 'The cursor of a snapshot or of the last event seen. Without one, only new events are sent.',
  })
  after?: string | null;
}
