import { AccountsModule } from './accounts/accounts.module.js';
import { AdminModule } from './admin/admin.module.js';
import { BetsModule } from './bets/bets.module.js';
import { CashierApiModule } from './cashier/cashier.module.js';
import { FairnessModule } from './fairness/fairness.module.js';
import { GAME_MODULES } from './games/registry.js';
import { HealthModule } from './health/health.module.js';
import { LeaderboardApiModule } from './leaderboard/leaderboard.module.js';
import { PlayersApiModule } from './players/players.module.js';
import { RoomsApiModule } from './rooms/rooms.module.js';
import { SelfLimitsModule } from './self-limits/self-limits.module.js';
import { ShopModule } from './shop/shop.module.js';
import { SignInModule } from './sign-in/sign-in.module.js';
import { TablesModule } from './tables/tables.module.js';
import { WalletModule } from './wallet/wallet.module.js';

export const FEATURE_MODULES = [
  AccountsModule,
  AdminModule,
  BetsModule,
  CashierApiModule,
  FairnessModule,
  HealthModule,
  LeaderboardApiModule,
  PlayersApiModule,
  RoomsApiModule,
  SelfLimitsModule,
  ShopModule,
  SignInModule,
  TablesModule,
  WalletModule,
  ...GAME_MODULES,
];
