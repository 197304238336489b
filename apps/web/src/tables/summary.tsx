import type { VNode } from 'preact';
import { player } from '../api/session.js';
import { PlayerName } from '../ui/player-name.js';
import type { Seat, TableSummary } from './api.js';
import { getTablePath } from './links.js';

const ADMISSION_LABELS = { ANYONE: '', GUESTS: ' · guests only', ACCOUNTS: ' · no guests' };

export function SeatedPlayers({ seats }: { seats: readonly Seat[] }): VNode {
  return (
    <ul class="players">
      {seats.map((seat) => (
        <li key={seat.number}>
          <PlayerName {...seat.player} />
        </li>
      ))}
    </ul>
  );
}

/** A table list item, with its seated players. */
export function TableLink({ table, title }: { table: TableSummary; title: string }): VNode {
  const { seats, seatCount, isPlaying, isPrivate, admits } = table;
  const isSeated = seats.some((seat) => seat.player.id === player.value?.id);
  const occupancy = isPrivate ? 'Private' : `${seats.length} of ${seatCount} seats`;
  return (
    <a class={`table-link ${isSeated ? 'own' : ''}`} href={getTablePath(table)}>
      <strong>{title}</strong>
      <span class="link-action">
        {isSeated ? 'Return' : seats.length < seatCount && player.value ? 'Join' : 'Watch'} →
      </span>
      <span class={`live ${isPlaying ? 'on' : ''}`}>
        {occupancy}
        {isPlaying && ' · in play'}
        {ADMISSION_LABELS[admits]}
      </span>
      {!isPrivate && <SeatedPlayers seats={seats} />}
    </a>
  );
}
