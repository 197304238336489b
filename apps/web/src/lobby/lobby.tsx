import './lobby.css';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { player } from '../api/session.js';
import { SignIn } from '../layout/sign-in.js';
import { MySeats } from './live-tables.js';
import { Rooms } from './rooms.js';

export default function Lobby(): VNode {
  useEffect(() => {
    document.title = 'Croupier';
  }, []);
  return (
    <>
      <div class="welcome">
        <div>
          <h1>
            {player.value ? (
              <>
                Welcome, <bdi>{player.value.name}</bdi>
              </>
            ) : (
              'The house shows its hand'
            )}
          </h1>
          <p class="muted">
            Every spin, card and roll is sealed before you bet, and yours to check afterwards. The chips are play money.
          </p>
        </div>
        {!player.value && <SignIn />}
      </div>
      {player.value && <MySeats />}
      <Rooms />
    </>
  );
}
