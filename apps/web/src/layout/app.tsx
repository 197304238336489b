import type { VNode } from 'preact';
import { LocationProvider, Route, Router, useLocation } from 'preact-iso';
import { useAsyncData } from '../api/hooks.js';
import { openSession, player } from '../api/session.js';
import { Heading, LoadingState } from '../ui/components.js';
import { Notices } from './notices.js';
import { type RouteDefinition, ROUTES } from './routes.js';
import { SignInPrompt, SignOut } from './sign-in.js';
import { TopBar } from './top-bar.js';

/** The verifier and the login are not this app's pages, so links to them leave it. */
const ROUTER_SCOPE = /^\/(?!verify|auth\/)/;

function AuthGuard({ route: { isPublic, Page } }: { route: RouteDefinition }): VNode {
  const { path } = useLocation();
  return isPublic || player.value ? <Page key={path} /> : <SignInPrompt />;
}

function NotFound(): VNode {
  return <Heading title="No such page" lead="The lobby has everything that is on tonight." />;
}

function Routes(): VNode {
  const session = useAsyncData(openSession, []);
  if (player.value === undefined) return <LoadingState {...session} />;
  return (
    <Router onRouteChange={() => document.querySelector('main')?.focus({ preventScroll: true })}>
      {ROUTES.map((route) => (
        <Route path={route.path} component={AuthGuard} route={route} />
      ))}
      <Route default component={NotFound} />
    </Router>
  );
}

export function App(): VNode {
  return (
    <LocationProvider scope={ROUTER_SCOPE}>
      <a class="skip button primary" href="#page">
        Skip to the page
      </a>
      <TopBar />
      <Notices />
      <main id="page" tabIndex={-1}>
        <Routes />
      </main>
      <footer>
        <p>
          Play money only. Every outcome can be <a href="/verify">verified</a>.
        </p>
        <SignOut />
      </footer>
    </LocationProvider>
  );
}
