import './layout.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { moveFocusByArrow } from '../../play/arrow-keys.js';
import { sumStakes } from '../../play/result.js';
import { Chip } from '../../play/stake.js';
import { Die } from '../../ui/die.js';
import { formatChips } from '../../ui/format.js';
import type { Rules, View } from './api.js';
import { formatBetName, formatPayout, getBetSpot } from './format.js';

const POINTS = [4, 5, 6, 8, 9, 10];
const NUMERALS: Record<number, string | undefined> = { 6: 'Six', 9: 'Nine' };
const HARD_WAYS = { 6: [3, 3], 10: [5, 5], 8: [4, 4], 4: [2, 2] };
const ONE_ROLL = { 2: [1, 1], 3: [1, 2], 11: [5, 6], 12: [6, 6] };

interface Props {
  readonly view: View;
  readonly rules: Rules;
  /** The selected chip value, or 0 while betting is disabled. */
  readonly chip: number;
  readonly onPlace: (selection: string, stake: number) => void;
}

export function Layout({ view: { play, offers }, rules, chip, onPlace }: Props): VNode {
  const [tabStop, setTabStop] = useState('pass');
  const getSpotStake = (spotName: string): number => sumStakes(play.bets.filter((bet) => getBetSpot(bet) === spotName));
  const getPayoutLabel = (selection: string): string => {
    const betRules = rules.bets.filter((bet) => bet.selection === selection);
    const betRule = betRules.length > 1 ? betRules.find(({ number }) => number === play.point) : betRules[0];
    return betRule ? formatPayout(betRule) : '';
  };

  function renderSpot(selection: string, className: string, label: ComponentChildren): VNode {
    const offer = offers.find((offered) => offered.selection === selection);
    const enabled = offer !== undefined && chip >= offer.minStake;
    const staked = getSpotStake(selection);
    const tooltip =
      offer &&
      `Takes ${formatChips(offer.minStake)} to ${formatChips(offer.maxStake)}, pays ${getPayoutLabel(selection)}`;
    return (
      <button
        key={selection}
        class={`spot ${className}`}
        title={tooltip ?? 'Not on offer now'}
        aria-label={staked ? `${formatBetName(selection)}, ${staked} staked` : formatBetName(selection)}
        aria-disabled={!enabled}
        tabIndex={selection === tabStop ? 0 : -1}
        // Come odds spots are transient, so they cannot be the layout's tab stop.
        onFocus={() => className !== 'come-odds' && setTabStop(selection)}
        onClick={() => enabled && onPlace(selection, Math.min(chip, offer.maxStake))}
      >
        <span class="print">{label}</span>
        {className === 'odds' && offer && <small>up to {formatChips(offer.maxStake)}</small>}
        {staked > 0 && <Chip key={staked} amount={staked} />}
      </button>
    );
  }
  const renderSpotWithPayout = (selection: string, className: string, label: ComponentChildren): VNode =>
    renderSpot(selection, className, [label, <small>{getPayoutLabel(selection)}</small>]);
  const renderDiceSpots = (kind: string, diceByTotal: Record<number, number[]>): VNode[] =>
    Object.entries(diceByTotal).map(([total, dice]) =>
      renderSpotWithPayout(
        `${kind} ${total}`,
        'dice-spot',
        <span class="pair">
          {dice.map((face) => (
            <Die face={face} />
          ))}
        </span>,
      ),
    );
  const renderComeOddsSpot = (flatSelection: string, label: string, number: number): VNode | false =>
    getSpotStake(`${flatSelection} ${number}`) > 0 &&
    renderSpot(`odds ${flatSelection} ${number}`, 'come-odds', [
      `${label} ${formatChips(getSpotStake(`${flatSelection} ${number}`))}`,
      <small>+ odds</small>,
    ]);

  return (
    <div class="craps" role="group" aria-label="Layout. Arrow keys move between bets." onKeyDown={moveFocusByArrow}>
      <div class="line-side">
        <div class="points">
          <span
            class={`puck ${play.point ? 'on' : ''}`}
            style={{ '--at': POINTS.indexOf(play.point ?? 0) }}
            role="img"
            aria-label={play.point ? `The point is ${play.point}` : 'No point'}
          >
            {play.point ? 'ON' : 'OFF'}
          </span>
          {POINTS.map((number) => (
            <div class="point">
              {renderSpot(`lay ${number}`, 'strip', 'Lay')}
              {renderSpotWithPayout(`place ${number}`, 'box', NUMERALS[number] ?? number)}
              {renderSpot(`buy ${number}`, 'strip', 'Buy')}
              {renderComeOddsSpot('come', 'Come', number)}
              {renderComeOddsSpot('dont_come', "Don't", number)}
            </div>
          ))}
        </div>
        {renderSpot('come', 'wide come', 'Come')}
        {renderSpot('dont_come', 'bar', ["Don't come", <small>Bar 12</small>])}
        {renderSpot('field', 'wide field', [
          '2 · 3 · 4 · 9 · 10 · 11 · 12',
          <small>Field · 2 and 12 pay double</small>,
        ])}
        <div class="bigs">
          {[6, 8].map((number) => renderSpot(`big ${number}`, 'big', [<small>Big</small>, number]))}
        </div>
        {renderSpot('dont_pass', 'wide', ["Don't pass", <small>Bar 12</small>])}
        {renderSpot('odds dont_pass', 'odds', 'Lay odds')}
        {renderSpot('pass', 'wide pass', 'Pass line')}
        {renderSpot('odds pass', 'odds', 'Odds')}
      </div>
      <div class="centre">
        <h3>Hard ways</h3>
        {renderDiceSpots('hard', HARD_WAYS)}
        <h3>One roll</h3>
        {renderDiceSpots('total', ONE_ROLL)}
        {renderSpotWithPayout('any_seven', 'half', 'Seven')}
        {renderSpotWithPayout('any_craps', 'half', 'Any craps')}
        {renderSpot('horn', 'whole', ['Horn', <small>2 · 3 · 11 · 12</small>])}
      </div>
    </div>
  );
}
