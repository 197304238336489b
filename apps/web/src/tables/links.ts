/** A URL alias for the id of the player's current private table. */
export const OWN_TABLE_ID = 'own';

export const getGamePath = (room: string, game: string): string => `/play/${encodeURIComponent(room)}/${game}`;

export const getTablePath = (table: { room: string; game: string; id: string; isPrivate?: boolean }): string =>
  `${getGamePath(table.room, table.game)}/${table.isPrivate ? OWN_TABLE_ID : table.id}`;
