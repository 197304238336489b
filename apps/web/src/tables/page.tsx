import './tables.css';
import type { FunctionComponent, VNode } from 'preact';
import { request } from '../api/client.js';
import { sendCommand } from '../api/commands.js';
import { useAsyncData, useQuery } from '../api/hooks.js';
import { player } from '../api/session.js';
import { SignInPrompt } from '../layout/sign-in.js';
import type { GameProps } from '../games/descriptor.js';
import { GameUnavailable } from '../play/game-layout.js';
import { Heading, LoadingState } from '../ui/components.js';
import { MY_TABLES, type TableView } from './api.js';
import { TableList, type TableContext } from './table-list.js';
import { useTableSubscription } from './subscription.js';
import { OWN_TABLE_ID } from './links.js';
import { TableLayout } from './table-layout.js';
import type { TableGame } from './table.js';

function SubscribedTable<View extends TableView, Rules>({
  id,
  reopen,
  ...context
}: TableContext<View, Rules> & { id: string; reopen?: () => void }): VNode {
  const subscription = useTableSubscription(context.game.documents, id);
  if (subscription.data === undefined) return <LoadingState {...subscription} />;
  if (!subscription.data) return <Heading title="No such table" lead="A private table is seen by its player alone." />;
  return (
    <TableLayout {...context} view={subscription.data} applyResponse={subscription.applyResponse} reopen={reopen} />
  );
}

/** The player's private table in this room, which is opened if they have none. */
function OwnTable<View extends TableView, Rules>(context: TableContext<View, Rules>): VNode {
  const { room, game } = context;
  const result = useAsyncData(async (): Promise<{ id: string }> => {
    const { myTables } = await request(MY_TABLES, {});
    const own = myTables.find((table) => table.isPrivate && table.room === room && table.game === game.id);
    return own ?? (await sendCommand(game.documents.open, { room }));
  }, [room]);
  if (!result.data || result.errorMessage) return <LoadingState {...result} />;
  return <SubscribedTable key={result.data.id} {...context} id={result.data.id} reopen={result.reload} />;
}

/** Creates a table game's page: the table list, or the table named in the URL. */
export function createTablePage<View extends TableView, Rules>(
  game: TableGame<View, Rules>,
): FunctionComponent<GameProps> {
  return ({ room, tableId = game.tables === 'private' ? OWN_TABLE_ID : undefined }) => {
    const loaded = useQuery(game.rules, { room });
    if (!loaded.data) return <LoadingState {...loaded} />;
    const roomData = loaded.data.room;
    if (!roomData?.rules) return <GameUnavailable />;
    const context = { game, room, roomName: roomData.name, rules: roomData.rules as Rules };
    if (!tableId) return <TableList {...context} />;
    if (tableId !== OWN_TABLE_ID || game.tables === 'shared') return <SubscribedTable {...context} id={tableId} />;
    return player.value ? <OwnTable {...context} /> : <SignInPrompt />;
  };
}
