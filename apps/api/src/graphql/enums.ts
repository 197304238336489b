import { registerEnumType } from '@nestjs/graphql';

/** Registers an enum from its members' descriptions. Each member's value is its name. */
export function registerDescribedEnum<Member extends string>(
  name: string,
  description: string,
  members: Readonly<Record<Member, string>>,
): object {
  const entries = Object.entries<string>(members);
  const values = Object.fromEntries(entries.map(([member]) => [member, member]));
  const valuesMap = Object.fromEntries(entries.map(([member, text]) => [member, { description: text }]));
  registerEnumType(values, { name, description, valuesMap });
  return values;
}
