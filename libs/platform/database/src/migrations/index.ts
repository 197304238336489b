import { authentication } from './authentication.js';
import { accounts } from './accounts.js';
import { cashier } from './cashier.js';
import { community } from './community.js';
import { eventsAndTasks } from './events-and-tasks.js';
import { discord } from './discord.js';
import { backupAndRetention } from './backup-and-retention.js';
import { operations } from './operations.js';
import { rounds } from './rounds.js';
import { tableIsolation } from './table-isolation.js';
import { readIsolation } from './read-isolation.js';
import { chunkedSettlement } from './chunked-settlement.js';
import { clusterIdentity } from './cluster-identity.js';
import { cashierTerms } from './cashier-terms.js';
import { loginRenewal } from './login-renewal.js';
import { standardNames } from './standard-names.js';
import { tables } from './tables.js';

export const MIGRATIONS = [
  accounts,
  eventsAndTasks,
  rounds,
  tables,
  authentication,
  community,
  cashier,
  operations,
  backupAndRetention,
  discord,
  tableIsolation,
  readIsolation,
  chunkedSettlement,
  clusterIdentity,
  cashierTerms,
  loginRenewal,
  standardNames,
];
