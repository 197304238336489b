import { Refusal } from '#core/common';

export const createBusyRefusal = (cause: string): Refusal =>
  new Refusal('BUSY', `${cause} Try again shortly.`, Date.now() + 1_000);
