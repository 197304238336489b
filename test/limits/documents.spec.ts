import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { buildSchema, getIntrospectionQuery, getNamedType, isLeafType, isUnionType, parse } from 'graphql';
import { openSocket } from '../support/socket.js';
import { useLimitedApis } from './casino.fixture.js';
import { createBearerHeader, createAddressHeader, postGraphql, joinRepeated } from '../support/requests.js';

const schema = buildSchema(readFileSync('schema.graphql', 'utf8'));

const buildDoublingFragments = (levels, leaf) =>
  `${joinRepeated(levels, (n) => `fragment F${n} on __Type { ...F${n + 1} ...F${n + 1} }`)} fragment F${levels} on __Type { ${leaf} }`;
const buildNestedQuery = (depth) =>
  `{ __type(name: "Bet") { ${'ofType { '.repeat(depth - 2)} name ${'}'.repeat(depth)}`;
const buildAliasedQuery = (count) => `{ ${joinRepeated(count, (n) => `a${n}: serverTime`)} }`;
const buildReceiptsField = (size) => `bets${size} { items { a: receipt b: receipt } }`;

const REFUSED = [
  ['too many tokens', 'DOCUMENT_TOO_LARGE', `{ ${'serverTime '.repeat(2_001)} }`],
  ['one field over and over', 'DOCUMENT_TOO_LARGE', `{ ${'serverTime '.repeat(101)} }`],
  [
    'fragments that double',
    'DOCUMENT_TOO_LARGE',
    `{ __schema { types { ...F0 } } } ${buildDoublingFragments(60, 'name')}`,
  ],
  ['unused fragments that double', 'DOCUMENT_TOO_LARGE', `{ serverTime } ${buildDoublingFragments(60, 'name')}`],
  ['deep fields', 'TOO_DEEP', buildNestedQuery(21)],
  ['many aliases', 'TOO_MANY_ALIASES', buildAliasedQuery(51)],
  [
    'aliases in fragments',
    'TOO_MANY_ALIASES',
    `{ __type(name: "Bet") { ...F0 } } ${buildDoublingFragments(6, 'a: name')}`,
  ],
  ['a costly page', 'TOO_COSTLY', `{ ${buildReceiptsField('(first: 100)')} }`],
  ['a page sized by a variable', 'TOO_COSTLY', `query ($n: Int!) { ${buildReceiptsField('(first: $n)')} }`, { n: 100 }],
  [
    "a page sized by a variable's default",
    'TOO_COSTLY',
    `query ($n: Int! = 100) { ${buildReceiptsField('(first: $n)')} }`,
  ],
  ['a costly fragment', 'TOO_COSTLY', `{ ...F } fragment F on Query { ${buildReceiptsField('(first: 100)')} }`],
  [
    'a page that a negative one would offset',
    'TOO_COSTLY',
    `{ x: ${buildReceiptsField('(first: -100)')} y: ${buildReceiptsField('(first: 100)')} }`,
  ],
  [
    'odds at many stakes',
    'TOO_COSTLY',
    `{ room { slots { ${joinRepeated(20, (n) => `a${n}: odds(stake: ${n + 1}) { returnsChips { percent } }`)} } } }`,
  ],
];

function selectAllFields(wrapped) {
  const type = getNamedType(wrapped);
  if (isLeafType(type)) return '';
  const parts = isUnionType(type)
    ? type.getTypes().map((member) => `... on ${member.name} ${selectAllFields(member)}`)
    : Object.values(type.getFields()).map((field) => `${field.name} ${selectAllFields(field.type)}`);
  return `{ ${parts.join(' ')} }`;
}

const { casino, strictApi } = useLimitedApis();

it.each(REFUSED.map(([name, code, query, variables]) => [name, code, { query, variables }]))(
  'refuses %s with %s, over HTTP and on a socket',
  async (_name, code, body) => {
    const player = await casino.createGuest();
    const socket = await openSocket(casino.api, player);
    // The second time, the document may be cached.
    for (let attempt = 0; attempt < 2; attempt++) {
      expect(await postGraphql(casino.api, body, createBearerHeader(player))).toMatchObject({
        status: 400,
        code,
        data: null,
      });
      expect(await socket.request(body.query, body.variables)).toMatchObject({ errors: [{ extensions: { code } }] });
    }
    socket.close();
  },
);

it('prices a cached document anew for each page size, and prices subscriptions', async () => {
  const player = await casino.createGuest();
  const query = `query ($n: Int!) { ${buildReceiptsField('(first: $n)')} }`;
  for (const n of [20, 100, 20, 100]) {
    const { code } = await postGraphql(casino.api, { query, variables: { n } }, createBearerHeader(player));
    expect(code).toBe(n === 100 ? 'TOO_COSTLY' : undefined);
  }
  const socket = await openSocket(casino.api, player);
  const { errors } = await socket.request(
    `subscription { playerEvents { bets { ${joinRepeated(5, (n) => `a${n}: receipt`)} } } }`,
  );
  expect(errors[0].extensions.code).toBe('TOO_COSTLY');
  socket.close();
});

it('answers documents at the limits, and the fullest introspection', async () => {
  const player = await casino.createGuest();
  const options = { specifiedByUrl: true, directiveIsRepeatable: true, inputValueDeprecation: true, oneOf: true };
  const fullPage = '{ bets(first: 100) { items { id receipt round { id outcome { __typename } } } } }';
  const everyRoom = `{ rooms ${selectAllFields(schema.getType('Room'))} me ${selectAllFields(schema.getType('Player'))} }`;
  for (const query of [
    buildNestedQuery(20),
    buildAliasedQuery(50),
    fullPage,
    everyRoom,
    getIntrospectionQuery(options),
  ]) {
    const { errors, status } = await postGraphql(casino.api, query, createBearerHeader(player));
    expect({ errors, status }).toEqual({ status: 200 });
  }
});

it('weighs only fields that exist', async () => {
  // Loading the registry adds each game's weights.
  await globalThis.importUnsandboxed('../../dist/apps/api/src/games/registry.js');
  const { ITEM_WEIGHTS, LENGTHS, WEIGHTS } = await globalThis.importUnsandboxed(
    '../../dist/apps/api/src/limits/weights.js',
  );
  const missing = Object.keys({ ...WEIGHTS, ...ITEM_WEIGHTS, ...LENGTHS }).filter((path) => {
    const [type, name, argument] = path.split(/[.()]/);
    const field = schema.getType(type)?.getFields()[name];
    return !field || (argument && !field.args.some((candidate) => candidate.name === argument));
  });
  expect(missing).toEqual([]);
});

it('refuses a large body, a batch, a syntax tree and a fragment that contains itself', async () => {
  const query = '{ serverTime }';
  const large = { query, variables: { padding: 'x'.repeat(70_000) } };
  expect(await postGraphql(casino.api, large)).toMatchObject({ status: 413, code: 'BODY_TOO_LARGE' });
  expect(await postGraphql(casino.api, [{ query }, { query }])).toMatchObject({ status: 400, code: 'BATCH_REFUSED' });
  for (const tree of [JSON.stringify(parse(query)), 'null', '7'])
    expect(await postGraphql(casino.api, tree)).toMatchObject({
      status: 400,
      data: null,
      errors: [{ message: expect.stringMatching(/^Syntax Error/) }],
    });
  const { errors } = await postGraphql(casino.api, '{ ...F } fragment F on Query { serverTime ...F }');
  expect(errors[0].message).toMatch(/within itself/);
});

it('refuses brackets nested as deep as the tokens or the body allow', async () => {
  const operator = await casino.createOperator();
  const socket = await openSocket(casino.api, operator);
  const publish = (rules) => `publishRules(input: { room: "main", reason: "test", rules: ${rules} }) {
      ... on Refusal { message } }`;
  for (const query of [
    `mutation { ${publish('['.repeat(950) + ']'.repeat(950))} }`,
    `mutation { ${publish('['.repeat(5_000))} }`,
    '{ a '.repeat(5_000),
  ])
    for (const response of [
      await postGraphql(casino.api, query, createBearerHeader(operator)),
      await socket.request(query),
    ])
      expect(JSON.stringify(response)).toMatch(/nested at most 32 deep|DOCUMENT_TOO_LARGE/);
  socket.close();

  const query = JSON.stringify(`mutation ($rules: JSON!) { ${publish('$rules')} }`);
  for (let attempt = 0; attempt < 3; attempt++) {
    const response = await fetch(`${casino.api.url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...createBearerHeader(operator) },
      body: `{"query":${query},"variables":{"rules":${'['.repeat(30_000)}${']'.repeat(30_000)}}}`,
    });
    expect(await response.text()).toContain('nested at most 32 deep');
  }
});

it('stays within its heap while every document is new', async () => {
  // Each comment is a token that a parsed document keeps: unbounded, these would fill the heap twice over.
  const comments = '#\n'.repeat(20_000);
  for (let n = 0; n < 120; n++) {
    const query = `query Q${n} { serverTime } ${comments}`;
    expect(await postGraphql(strictApi, query, createAddressHeader())).toMatchObject({ status: 200 });
  }
  // The second use of a document compiles it.
  for (let n = 0; n < 200; n++) {
    const query = `query Q${n} { __type(name: "Bet") { ...F0 } } ${joinRepeated(
      4,
      (level) =>
        `fragment F${level} on __Type { name kind a: ofType { ...F${level + 1} } ofType { ...F${level + 1} } }`,
    )} fragment F4 on __Type { name }`;
    const from = createAddressHeader();
    for (let use = 0; use < 2; use++) expect(await postGraphql(strictApi, query, from)).toMatchObject({ status: 200 });
  }
});
