import { GraphQLError, GraphQLScalarType, valueFromASTUntyped } from 'graphql';
import { MAX_CHIPS } from '#core/common';

function createIntegerScalar(name: string, minimum: number, description: string): GraphQLScalarType<number, number> {
  const check = (value: unknown): number => {
    if (typeof value === 'number' && Number.isSafeInteger(value) && value >= minimum) return value;
    throw new GraphQLError(`${name} must be a whole number from ${minimum} to ${MAX_CHIPS}.`);
  };
  const parseLiteral = (node: Parameters<typeof valueFromASTUntyped>[0]): number => check(valueFromASTUntyped(node));
  return new GraphQLScalarType({ name, description, serialize: check, parseValue: check, parseLiteral });
}

export const Chips = createIntegerScalar('Chips', 0, 'Whole chips as a JSON number, from 0 to 2^53 - 1.');

export const ChipsDelta = createIntegerScalar(
  'ChipsDelta',
  -MAX_CHIPS,
  'A gain or, if negative, a loss of whole chips.',
);

export const ChipsTotal = new GraphQLScalarType<string, string>({
  name: 'ChipsTotal',
  description: 'A sum of whole chips of any size or sign, as a decimal string.',
});

/** Converts a `ChipsTotal` to the nearest value that `ChipsDelta` can represent. */
export const clampTotal = (total: string): number => Math.max(-MAX_CHIPS, Math.min(Number(total), MAX_CHIPS));

export const Count = createIntegerScalar('Count', 0, 'A whole number that may outgrow Int, as a JSON number.');

export const DateTime = new GraphQLScalarType<number, string>({
  name: 'DateTime',
  description: "An ISO 8601 time in UTC, on the server's clock.",
  serialize: (epochMs) => new Date(epochMs as number).toISOString(),
});

export const Json = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value.' });
