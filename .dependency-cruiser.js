import { globSync } from 'node:fs';

const CORE = ['common', 'fairness', 'games', 'verifier', 'core/discord'];
const PLATFORM = ['config', 'observability', 'database', 'events', 'scheduler'];
const ROOMS = [...CORE, ...PLATFORM, 'ledger', 'players', 'rooms'];
const WAGERING = [...ROOMS, 'wagering'];
const HOSTS = [...WAGERING, 'draw-host', 'table-host'];

/** The libs that each lib may import. A lib that is not listed may import none. */
const ALLOWED_IMPORTS = {
  'core/discord': ['common'],
  'core/fairness': ['common'],
  'core/games': ['common', 'fairness'],
  'core/verifier': ['common', 'fairness', 'games'],

  'platform/config': ['common'],
  'platform/observability': ['config'],
  'platform/database': ['common', 'config'],
  'platform/events': ['common', 'config', 'database'],
  'platform/scheduler': ['common', 'config', 'database', 'observability'],

  'domain/ledger': ['common', 'database', 'events'],
  'domain/players': ['common', 'core/discord', 'config', 'database', 'ledger'],
  'domain/rooms': ['common', 'games', 'config', 'database', 'ledger', 'players'],
  'domain/wagering': ROOMS,
  'domain/draw-host': WAGERING,
  'domain/table-host': WAGERING,
  'domain/registration': WAGERING,
  'domain/leaderboard': WAGERING,
  'domain/cashier': ['common', 'core/discord', 'config', 'database', 'scheduler', 'ledger', 'players'],
  'domain/shop': ['common', 'database', 'ledger', 'players'],

  'operations/alerts': ['common', 'config', 'database', 'scheduler', 'players'],
  'operations/audit': WAGERING,
  'operations/local-servers': ['common', 'config'],
  'operations/room-admin': [...WAGERING, 'draw-host'],
  'operations/round-admin': HOSTS,
  'operations/restore': [...HOSTS, 'cashier', 'round-admin'],
  'operations/retention': HOSTS,

  'clients/sdk': CORE,
  'clients/text': [...CORE, 'sdk'],
  'clients/discord': [...CORE, 'sdk', 'text'],
};

const createRule = (name, from, to) => ({ name, severity: 'error', from, to });

const libRules = globSync('*/*', { cwd: `${import.meta.dirname}/libs` }).map((lib) =>
  createRule(
    `allowed-imports:${lib}`,
    { path: `^libs/${lib}/` },
    {
      path: '^libs/',
      pathNot: [`^libs/${lib}/`, ...(ALLOWED_IMPORTS[lib] ?? []).map((name) => `^libs/([^/]+/${name}|${name})/`)],
    },
  ),
);

export default {
  forbidden: [
    ...libRules,
    createRule('no-cycles', {}, { circular: true }),
    createRule('no-unresolved-libs', {}, { path: '^#', couldNotResolve: true }),
    createRule('no-imports-of-apps', { path: '^(apps/[^/]+|libs)/' }, { path: '^apps/', pathNot: '^$1/' }),
    createRule(
      'lib-entry-points-only',
      { path: '^(apps/[^/]+|libs/[^/]+/[^/]+)/' },
      { path: '^libs/', pathNot: '^$1/', dependencyTypesNot: ['aliased-subpath-import'] },
    ),
    createRule(
      'independent-games',
      { path: '^(libs/core/games/src|apps/(?:api|web)/src/games|libs/clients/text/src/games)/([^/]+)/' },
      { path: '^$1/[^/]+/', pathNot: '^$1/($2|shared)/' },
    ),
    createRule('no-node-in-core', { path: '^libs/core/' }, { dependencyTypes: ['core'] }),
    createRule(
      'no-servers-in-core',
      { path: '^libs/core/' },
      { path: '(^|node_modules/)(@nestjs|@temporalio|typeorm|pg|pino)(/|$)' },
    ),
    createRule('browser-libs-only', { path: '^apps/web/' }, { path: '^libs/', pathNot: '^libs/(core|clients)/' }),
  ],
  options: {
    exclude: '\\.(spec|fixture)\\.tsx?$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['croupier-source', 'import', 'node', 'default'],
    },
  },
};
