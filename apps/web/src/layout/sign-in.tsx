import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { request } from '../api/client.js';
import { unwrapResult } from '../api/commands.js';
import { REFUSAL } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import { useAction, useQuery } from '../api/hooks.js';
import { openSession, player } from '../api/session.js';
import { Dialog, Form, Heading, LoadingState, ErrorMessage } from '../ui/components.js';

const LOGIN_METHODS = graphql(`
  query SignInMethods {
    signInMethods {
      guest
      discordUrl
    }
  }
`);
const SIGN_IN = graphql(
  `
    mutation SignIn($name: String!) {
      signInAsGuest(name: $name) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);
const LOG_OUT = graphql(`
  mutation LogOut {
    logOut
  }
`);

const LOGIN_ERRORS = new Map([
  ['DENIED', 'You did not let Discord sign you in.'],
  ['TOO_MANY_SIGN_INS', 'There have been too many sign-ins from your address. Try again later.'],
  ['NOT_A_MEMBER', "Only members of this casino's Discord server can sign in."],
  ['SUSPENDED', 'This account is suspended.'],
  ['FAILED', 'Signing in with Discord failed. Please try again.'],
]);

async function signIn(name: string): Promise<void> {
  unwrapResult((await request(SIGN_IN, { name })).signInAsGuest);
  await openSession();
}

export function SignIn(): VNode {
  const { path, query } = useLocation();
  const loaded = useQuery(LOGIN_METHODS, {});
  const { run, isBusy, errorMessage } = useAction();
  if (!loaded.data) return <LoadingState {...loaded} />;
  const { guest, discordUrl } = loaded.data.signInMethods;
  return (
    <section class="panel stack" aria-label="Sign in">
      {discordUrl && (
        <a class="button discord" href={`${discordUrl}?returnTo=${encodeURIComponent(path)}`}>
          Sign in with Discord
        </a>
      )}
      {guest && (
        <Form onSubmit={(getField) => run(() => signIn(getField('name')))}>
          <label>
            Your name
            <input name="name" required maxLength={32} autocomplete="nickname" />
          </label>
          <button class="primary" disabled={isBusy}>
            Play as a guest
          </button>
        </Form>
      )}
      {!guest && !discordUrl && <p class="muted">This casino has no way to sign in from the web.</p>}
      <ErrorMessage>{errorMessage ?? LOGIN_ERRORS.get(query.loginError ?? '')}</ErrorMessage>
    </section>
  );
}

async function signOut(): Promise<void> {
  await request(LOG_OUT, {});

  location.assign('/');
}

export function SignOut(): VNode | null {
  const { run, isBusy, errorMessage } = useAction();
  if (!player.value) return null;
  return (
    <Dialog title="Sign out">
      <div class="stack">
        <p>
          {player.value.kind === 'GUEST'
            ? 'A guest cannot sign in again, so you will leave your chips and history behind.'
            : 'Your chips will be here when you come back.'}
        </p>
        <button class="primary" disabled={isBusy} onClick={() => run(signOut)}>
          Yes, sign out
        </button>
        <ErrorMessage>{errorMessage}</ErrorMessage>
      </div>
    </Dialog>
  );
}

/** Replaces a page that requires a login. */
export function SignInPrompt(): VNode {
  return (
    <div class="narrow">
      <Heading title="Sign in to play" />
      <SignIn />
    </div>
  );
}
