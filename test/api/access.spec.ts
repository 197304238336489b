import { beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
  isRequiredInputField,
  getNamedType,
} from 'graphql';
import { openSocket } from '../support/socket.js';
import { useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

/** A mutation that needs no authentication must be listed here as well as declared in its resolver. */
const OPEN_MUTATIONS = ['exchangeLoginCode', 'logOut', 'signInAsGuest'];

let schema;
let declared;
let rootFields;

beforeAll(async () => {
  schema = buildClientSchema(await casino.visitor.client.request(getIntrospectionQuery()));
  declared = JSON.parse((await execa(process.execPath, ['test/support/audiences.js'], { env: casino.env })).stdout);
  rootFields = ['query', 'mutation', 'subscription'].flatMap((operation) =>
    Object.values(schema.getRootType(operation).getFields()).map((field) => ({
      operation,
      field,
      audiences: declared[`${operation} ${field.name}`],
    })),
  );
});

function createSampleValue(wrappedType) {
  const type = getNullableType(wrappedType);
  if (isListType(type)) return '[]';
  if (isEnumType(type)) return type.getValues()[0].name;
  if (isInputObjectType(type))
    return `{ ${formatArguments(Object.values(type.getFields()).filter(isRequiredInputField))} }`;
  return { String: '"x"', ID: '"x"', Boolean: 'true' }[type.name] ?? '1';
}

const formatArguments = (inputs) => inputs.map(({ name, type }) => `${name}: ${createSampleValue(type)}`).join(', ');

function buildDocument({ operation, field }) {
  const args = formatArguments(field.args.filter(isRequiredArgument));
  return `${operation} { ${field.name} ${args && `(${args})`} ${isLeafType(getNamedType(field.type)) ? '' : '{ __typename }'} }`;
}

test('every query, mutation and subscription declares who may call it', () => {
  expect(rootFields.length).toBeGreaterThan(20);
  expect(rootFields.filter(({ audiences }) => !audiences?.length).map(({ field }) => field.name)).toEqual([]);
  const open = rootFields.filter(
    ({ operation, audiences }) => operation === 'mutation' && audiences.includes('anyone'),
  );
  expect(open.map(({ field }) => field.name).sort()).toEqual(OPEN_MUTATIONS);
});

test('a resolver that declares nothing is closed, even to an operator', () => {
  expect(declared.undeclared).toBe('FORBIDDEN');
});

test.each([
  ['stranger', () => casino.visitor, 'UNAUTHENTICATED'],
  ['holder of a nonexistent key', () => casino.createClient('croupier.made-up'), 'UNAUTHENTICATED'],
  ['player', () => casino.createMember(), 'FORBIDDEN'],
  ['operator', () => casino.createOperator(), 'FORBIDDEN'],
  ['integration', () => casino.createIntegration(), 'FORBIDDEN'],
])('a %s is refused all that is for others, over HTTP and on a socket', async (audience, signIn, code) => {
  const caller = await signIn();
  const socket = await openSocket(casino.api, caller);
  const closed = rootFields.filter(({ audiences }) => !audiences.includes('anyone') && !audiences.includes(audience));
  expect(closed.length).toBeGreaterThan(0);

  for (const root of closed) {
    const document = buildDocument(root);
    const codes = [(await socket.request(document)).errors?.[0].extensions?.code];
    if (root.operation !== 'subscription') codes.push(await caller.request(document).catch((error) => error.code));
    expect({ document, codes }).toEqual({ document, codes: codes.map(() => code) });
  }
  socket.close();
});

test('every type, field, argument and enum value has a description', () => {
  const roots = ['Query', 'Mutation', 'Subscription'];
  const members = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => [
      ...(roots.includes(type.name) ? [] : [[type.name, type]]),
      ...[...Object.values(type.getFields?.() ?? {}), ...(type.getValues?.() ?? [])].flatMap((member) => [
        [`${type.name}.${member.name}`, member],
        ...(member.args ?? []).map((argument) => [`${type.name}.${member.name}(${argument.name})`, argument]),
      ]),
    ]);
  expect(members.length).toBeGreaterThan(200);
  expect(members.filter(([, { description }]) => !description?.trim()).map(([path]) => path)).toEqual([]);
});
