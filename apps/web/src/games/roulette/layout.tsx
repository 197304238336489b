import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { moveFocusByArrow } from '../../play/arrow-keys.js';
import { sumStakes } from '../../play/result.js';
import { Chip } from '../../play/stake.js';
import { formatEnumName } from '../../ui/format.js';
import { getPocketColour } from './rotor.js';
import type { Rules } from './rules.js';
import { getSelectionSpot } from './spots.js';

export interface Wager {
  readonly selection: string;
  readonly stake: number;
}

interface Props {
  readonly selections: Rules['selections'];
  readonly wagers: readonly Wager[];
  readonly winner: number | undefined;
  readonly enabled: boolean;
  readonly onPlace: (selection: string) => void;
}

export function Layout({ selections, wagers, winner, enabled, onPlace }: Props): VNode {
  const [covered, setCovered] = useState<readonly number[]>([]);
  const [tabStop, setTabStop] = useState('number 0');
  return (
    <div
      class="layout"
      role="group"
      aria-label="Layout. Arrow keys move between bets."
      onKeyDown={moveFocusByArrow}
      onPointerLeave={() => setCovered([])}
    >
      {selections.map(({ name, pockets, multiple }) => {
        const { along, across, length, breadth, label } = getSelectionSpot({ name, pockets });
        const staked = sumStakes(wagers.filter(({ selection }) => selection === name));
        const number = pockets.length === 1 ? pockets[0] : undefined;
        const classes = [
          label ? 'cell' : 'line',
          number === undefined ? `on-${name.split(' ')[0] ?? ''}` : getPocketColour(number),
          number !== undefined && covered.includes(number) && 'covered',
          winner !== undefined && (pockets.includes(winner) ? number !== undefined && 'winner' : 'losing'),
        ];
        return (
          <button
            key={name}
            class={classes.filter(Boolean).join(' ')}
            style={{ '--along': along, '--across': across, '--length': length, '--breadth': breadth }}
            title={`${formatEnumName(name)}, returns ${multiple}×`}
            aria-label={staked ? `${formatEnumName(name)}, ${staked} staked` : formatEnumName(name)}
            aria-disabled={!enabled}
            tabIndex={name === tabStop ? 0 : -1}
            onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setCovered(pockets)}
            onFocus={() => setTabStop(name)}
            onClick={() => enabled && onPlace(name)}
          >
            <span class="label">{label}</span>
            {staked > 0 && <Chip key={staked} amount={staked} />}
          </button>
        );
      })}
    </div>
  );
}
