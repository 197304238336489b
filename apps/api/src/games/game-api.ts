import type { Type } from '@nestjs/common';
import type { FieldCosts } from '../limits/weights.js';

/** What a game adds to the API. */
export interface GameApi {
  readonly id: string;
  readonly module: Type;
  /** The game's member of the `Outcome` union. */
  readonly outcomeType: Type<object>;
  readonly costs?: FieldCosts;
}
