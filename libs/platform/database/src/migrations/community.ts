import { sqlMigration } from './sql-migration.js';

export const community = sqlMigration(
  'Community1798900000006',
  `
-- Whatever a stake or a settlement must know of a player is on the row that it locks anyway.
ALTER TABLE wallets
  ADD in_play bigint NOT NULL DEFAULT 0,
  ADD play_day int NOT NULL DEFAULT 0,
  ADD day_net bigint NOT NULL DEFAULT 0,
  ADD granted_at timestamptz,
  ADD gifted_at timestamptz,
  ADD limits json,
  ADD places json;

-- The free chips in the last rules that an operator published, which a room's admins cannot exceed.
ALTER TABLE rooms ADD allowance json;

CREATE TABLE room_admins (
  room_id text NOT NULL REFERENCES rooms,
  player_id uuid NOT NULL REFERENCES players,
  PRIMARY KEY (room_id, player_id)
);
CREATE INDEX rooms_of_admin ON room_admins (player_id, room_id);

CREATE TABLE leaderboard_members (
  player_id uuid PRIMARY KEY REFERENCES players
);

CREATE TABLE shop_items (
  id text COLLATE "C" PRIMARY KEY,
  kind text NOT NULL,
  name text NOT NULL,
  price bigint NOT NULL CHECK (price BETWEEN 1 AND 9007199254740991),
  emoji text,
  colour text,
  on_sale boolean NOT NULL,
  UNIQUE (id, kind)
);

CREATE TABLE owned_items (
  player_id uuid NOT NULL REFERENCES players,
  item_id text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  paid bigint NOT NULL,
  bought_at timestamptz NOT NULL,
  worn boolean NOT NULL,
  PRIMARY KEY (player_id, item_id),
  FOREIGN KEY (item_id, kind) REFERENCES shop_items (id, kind)
);
CREATE UNIQUE INDEX one_worn_of_a_kind ON owned_items (player_id, kind) WHERE worn;
CREATE INDEX owners_of_item ON owned_items (item_id);

-- Stocked here, once, so that what an operator retires stays away.
INSERT INTO shop_items (id, kind, name, price, emoji, colour, on_sale) VALUES
  ('lemonade', 'COCKTAIL', 'Lemonade', 5, '🍋', NULL, true),
  ('martini', 'COCKTAIL', 'Martini', 15, '🍸', NULL, true),
  ('mai-tai', 'COCKTAIL', 'Mai tai', 30, '🍹', NULL, true),
  ('champagne', 'COCKTAIL', 'Champagne', 100, '🥂', NULL, true),
  ('cap', 'HAT', 'Cap', 20, '🧢', NULL, true),
  ('top-hat', 'HAT', 'Top hat', 150, '🎩', NULL, true),
  ('crown', 'HAT', 'Crown', 2000, '👑', NULL, true),
  ('bronze-frame', 'FRAME', 'Bronze frame', 50, NULL, '#cd7f32', true),
  ('silver-frame', 'FRAME', 'Silver frame', 250, NULL, '#c0c0c0', true),
  ('gold-frame', 'FRAME', 'Gold frame', 1000, NULL, '#d4af37', true),
  ('regular', 'TITLE', 'Regular', 40, NULL, '#6fcf97', true),
  ('card-shark', 'TITLE', 'Card shark', 500, '🦈', '#56ccf2', true),
  ('high-roller', 'TITLE', 'High roller', 5000, '🎲', '#f2994a', true);
`,
);
