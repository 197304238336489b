import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { buildSchema, getNamedType, getNullableType, isEnumType, isInputObjectType } from 'graphql';
import { isLeafType, isListType, isObjectType, isUnionType } from 'graphql';
import { createBearerHeader, postGraphql } from '../support/requests.js';
import { LONG_BETTING_WINDOW, useSharedCasino } from '../support/casino.js';
import { openSocket } from '../support/socket.js';
import { openTable } from '../support/tables.js';
import { runConcurrently } from '../support/wait.js';

const schema = buildSchema(readFileSync('schema.graphql', 'utf8'));

const UNSTORABLE = ['a\0b', 'a\ud800', '\udfff🎲'];
const sample = (arbitrary) => fc.sample(fc.noBias(arbitrary), { seed: 20_270_104, numRuns: 1 });
const EDGE_CASE_TEXTS = [
  ...['🎲👩‍👩‍👧', '', `'"\\; --%{$1}`, '__proto__', '00000000-0000-4000-8000-000000000000', '9'.repeat(30)],
  // Random, so that it does not compress to fit into an index.
  ...(await sample(fc.string({ minLength: 9_000, maxLength: 9_000 }))),
  ...(await sample(fc.string({ unit: 'grapheme', minLength: 1 }))),
];
const EDGE_CASE_VALUES = {
  String: [...UNSTORABLE, ...EDGE_CASE_TEXTS],
  ID: [...UNSTORABLE, ...EDGE_CASE_TEXTS],
  JSON: [...UNSTORABLE, '🎲'].flatMap((text) => [
    text,
    { [text]: 1 },
    { games: { coin: {} }, locations: { coin: [text] } },
  ]),
  Int: [-(2 ** 31), 0, 2 ** 31 - 1],
  Count: [Number.MAX_SAFE_INTEGER],
  Chips: [0, Number.MAX_SAFE_INTEGER],
  ChipsDelta: [0, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER],
};
const INTERNALS = /\b(SELECT|INSERT|UPDATE) |violates|invalid input syntax|byte sequence|node_modules|Cannot read/;

/** Every field that takes arguments, as the shortest chain of fields from a root. */
function listFieldChains(operation) {
  const chains = [];
  const seen = new Set();
  const queue = [[schema.getRootType(operation), []]];
  for (const [type, ancestors] of queue) {
    for (const field of Object.values(type.getFields())) {
      const chain = [...ancestors, field];
      const inner = getNamedType(field.type);
      if (field.args.length > 0) chains.push({ operation, chain, name: chain.map(({ name }) => name).join('.') });
      const hasNoRequiredArgs = field.args.every(
        (arg) => arg.defaultValue !== undefined || arg.type === getNullableType(arg.type),
      );
      if (operation === 'query' && hasNoRequiredArgs && isObjectType(inner) && !seen.has(inner) && seen.add(inner))
        queue.push([inner, chain]);
    }
  }
  return chains;
}

function buildDocument({ operation, chain }) {
  const { name, args, type } = chain.at(-1);
  const result = getNamedType(type);
  const mayRefuse = isUnionType(result) && result.getTypes().includes(schema.getType('Refusal'));
  const selection = isLeafType(result) ? '' : `{ __typename ${mayRefuse ? '... on Refusal { code message }' : ''} }`;
  const call = `${name}(${args.map((arg) => `${arg.name}: $${arg.name}`)}) ${selection}`;
  const body = chain.slice(0, -1).reduceRight((inner, field) => `${field.name} { ${inner} }`, call);
  return `${operation} (${args.map((arg) => `$${arg.name}: ${arg.type}`)}) { ${body} }`;
}

/** The path and type of each scalar among some inputs. */
const listScalarInputs = (inputs, ancestors = []) =>
  inputs.flatMap(({ name, type }) => {
    const named = getNamedType(type);
    const path = [...ancestors, name, ...(isListType(getNullableType(type)) ? [0] : [])];
    return isInputObjectType(named)
      ? listScalarInputs(Object.values(named.getFields()), path)
      : [{ path, type: named.name }];
  });

/** Values that are likely to be accepted, so that the edge case gets as far as it can. */
function buildVariables(inputs, known) {
  const buildValue = (name, wrapped) => {
    const type = getNullableType(wrapped);
    if (isListType(type)) return [buildValue(name, type.ofType)];
    if (isInputObjectType(type)) return buildVariables(Object.values(type.getFields()), known);
    if (isEnumType(type)) return type.getValues()[0].name;
    if (name in known) return known[name];
    return { String: 'words', ID: randomUUID(), Boolean: true, Int: 1, JSON: { games: { coin: {} } } }[type.name] ?? 10;
  };
  const required = inputs.filter(({ type }) => type !== getNullableType(type));
  return Object.fromEntries(required.map(({ name, type }) => [name, buildValue(name, type)]));
}

// The fuzzed mutations change global state.
const casino = useSharedCasino({ exclusive: true, env: { CROUPIER_GUEST_CHIPS: '100000' } });

const keys = [];
let room;

beforeAll(async () => {
  keys.push(await casino.createOperator(), await casino.createIntegration());
  const games = { coin: {}, slots: { pace: null }, roulette: { pace: null } };
  room = await casino.createRoom({ ...games, blackjack: {}, craps: {}, video_poker: {}, holdem: {} });
  // The fields below `roundReports` are resolved only if a round has a workflow.
  const pacedRoom = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  await (await casino.createGuest()).roulette({ room: pacedRoom });
});

async function createFixtures(name) {
  const game = ['Blackjack', 'Craps', 'VideoPoker', 'Holdem'].find((one) => new RegExp(one, 'i').test(name));
  const seat = game && (await openTable(casino, game, { room, ...(game === 'Holdem' && { buyIn: 100 }) }));
  const known = {
    ...{
      room: /Rules|switchGame/.test(name) ? await casino.createRoom({ coin: {} }) : room,
      game: 'coin',
      buyIn: 100,
    },
    ...{ player: (await casino.createGuest()).id, selection: game ? 'pass' : 'red' },
    ...(seat && { table: seat.id, revision: seat.view.revision }),
  };
  return { known, callers: [seat?.player ?? (await casino.createGuest()), ...keys] };
}

async function collectFailures(target) {
  const { args } = target.chain.at(-1);
  const query = buildDocument(target);
  const { known, callers } = await createFixtures(target.name);
  const socket = target.operation === 'subscription' && (await openSocket(casino.api, callers[0]));
  const send = async (variables) => {
    if (socket) return socket.request(query, variables);
    const { data, errors, code } = await postGraphql(casino.api, { query, variables }, createBearerHeader(callers[0]));
    if (code !== 'FORBIDDEN') return { data, errors };
    callers.shift();
    return send(variables);
  };

  const failures = [];
  for (const { path, type } of listScalarInputs(args)) {
    for (const value of EDGE_CASE_VALUES[type] ?? []) {
      const variables = buildVariables(args, known);
      const parent = path
        .slice(0, -1)
        .reduce((part, key, index) => (part[key] ??= path[index + 1] === 0 ? [] : {}), variables);
      parent[path.at(-1)] = value;
      const response = await send(variables);
      const text = JSON.stringify(response);
      const isUnstorable = /\\u0000|\\ud[89a-f]/.test(JSON.stringify(value));
      const isClear = (response.errors ?? []).every(
        ({ extensions }) => extensions?.code && extensions.code !== 'RETRY',
      );
      if (!isClear || INTERNALS.test(text) || (isUnstorable && !/broken Unicode/.test(text)))
        failures.push(
          `${target.name} ${path.join('.')} = ${JSON.stringify(value).slice(0, 40)}: ${text.slice(0, 200)}`,
        );
    }
  }
  if (socket) socket.close();
  return failures;
}

it.each(['query', 'mutation', 'subscription'])(
  'answers or clearly refuses edge-case values in every %s',
  async (operation) => {
    const all = listFieldChains(operation);
    expect(all.length).toBeGreaterThan(5);
    // These reach every player, so they go last, and in the order that leaves the casino open.
    const last = ['stopStakes', 'resumeStakes'].flatMap((name) => all.filter((target) => target.name === name));
    const targets = all.filter((target) => !last.includes(target));
    const failures = [];
    await runConcurrently(8, async () => {
      while (targets.length > 0) failures.push(...(await collectFailures(targets.pop())));
    });
    for (const target of last) failures.push(...(await collectFailures(target)));
    expect(failures).toEqual([]);
    expect(casino.logs.filter((line) => /"level":[56]0/.test(line))).toEqual([]);
  },
);

it('refuses a NUL that is written in the document, and keeps emoji as they came', async () => {
  const player = await casino.createGuest();
  await expect(player.request('{ room(id: "a\\u0000") { id } }')).rejects.toMatchObject({ code: 'INVALID_INPUT' });
  const [text] = EDGE_CASE_TEXTS;
  await player.rotate(text);
  expect(await player.flip({ requestId: text })).toMatchObject({ requestId: text, round: { clientSeed: text } });
});
