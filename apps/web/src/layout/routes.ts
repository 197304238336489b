import type { FunctionComponent } from 'preact';
import { lazy } from '../ui/lazy.js';

export interface RouteDefinition {
  readonly path: string;
  /** Its name in the navigation, if it is listed there. */
  readonly label?: string;
  readonly isPublic?: boolean;
  readonly Page: FunctionComponent;
}

const GameRoute = lazy(() => import('../play/game-route.js'));

/** A route without `isPublic` requires a login. */
export const ROUTES: readonly RouteDefinition[] = [
  { path: '/', label: 'Lobby', isPublic: true, Page: lazy(() => import('../lobby/lobby.js')) },
  { path: '/play/:room/:game', Page: GameRoute },
  { path: '/play/:room/:game/:table', isPublic: true, Page: GameRoute },
  {
    path: '/leaderboard',
    label: 'Leaderboard',
    isPublic: true,
    Page: lazy(() => import('../community/leaderboard.js')),
  },
  { path: '/shop', label: 'Shop', Page: lazy(() => import('../community/shop.js')) },
  { path: '/wallet', label: 'Wallet', Page: lazy(() => import('../account/wallet.js')) },
  { path: '/bets', label: 'History', Page: lazy(() => import('../account/history.js')) },
  { path: '/bets/:id', Page: lazy(() => import('../account/receipt.js')) },
  { path: '/statistics', label: 'Statistics', Page: lazy(() => import('../account/statistics.js')) },
  { path: '/seeds', label: 'Seeds', Page: lazy(() => import('../account/seeds.js')) },
  { path: '/limits', label: 'Limits', Page: lazy(() => import('../account/limits.js')) },
];
