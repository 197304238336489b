import './wheel.css';
import './layout.css';
import type { VNode } from 'preact';
import { useQuery } from '../../api/hooks.js';
import { GameUnavailable } from '../../play/game-layout.js';
import { LoadingState } from '../../ui/components.js';
import type { GameProps } from '../descriptor.js';
import { OwnTable } from './own-table.js';
import { RULES } from './rules.js';
import { SharedTable } from './shared-table.js';

export default function RoulettePage({ room }: GameProps): VNode {
  const loaded = useQuery(RULES, { room });
  if (!loaded.data) return <LoadingState {...loaded} />;
  const roomData = loaded.data.room;
  if (!roomData?.roulette) return <GameUnavailable />;
  const props = { room, roomName: roomData.name, rules: roomData.roulette };
  return roomData.roulette.pace ? <SharedTable {...props} pace={roomData.roulette.pace} /> : <OwnTable {...props} />;
}
