import type { Type } from '@nestjs/common';
import { createUnionType } from '@nestjs/graphql';

const outcomeTypes = new Map<string, Type<object>>();

export function registerOutcomeType(game: string, type: Type<object>): void {
  outcomeTypes.set(game, type);
}

export const Outcome = createUnionType({
  name: 'Outcome',
  description: 'How a round ended. Each game has its own type.',
  types: () => [...outcomeTypes.values()],
  resolveType: ({ game }: { game: string }) => outcomeTypes.get(game),
});
