import './styles/base.css';
import './layout/layout.css';
import { render } from 'preact';
import { App } from './layout/app.js';

render(<App />, document.body);

// The back/forward cache keeps the DOM and the session's state, which may belong to a player who has since signed out.
addEventListener('pagehide', ({ persisted }) => {
  if (persisted) document.body.replaceChildren();
});
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) location.reload();
});
