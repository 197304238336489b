import type { CommandDefinition, Commands } from '../context.js';
import type { TextGame } from '../game.js';
import { GAMES } from '../games/index.js';
import { createMessage, type Message } from '../message.js';
import * as account from './account.js';
import { CASHIER_COMMANDS } from './cashier.js';
import { showRules } from './rules.js';
import { SEAT_COMMANDS } from './seats.js';
import { SHOP_COMMANDS } from './shop.js';
import { betCommand, cancelCommand, playCommand } from './stakes.js';

export const formatUsage = (name: string, { parameters = '' }: CommandDefinition): string =>
  `${name} ${parameters}`.trim();

function showHelp(): Promise<Message> {
  const lines = Object.entries(COMMANDS).map(
    ([name, command]) => `${formatUsage(name, command)} - ${command.description}`,
  );
  return Promise.resolve(createMessage(...lines));
}

const collectCommands = (games: readonly TextGame[]): Commands =>
  Object.fromEntries(games.flatMap(({ commands = {} }) => Object.entries(commands)));

export const COMMANDS: Commands = {
  help: { description: 'this list', execute: showHelp },
  balance: { description: 'your chips', execute: account.showBalance },
  rules: { parameters: '[GAME]', description: 'the games here and their stakes, or how one pays', execute: showRules },
  fairness: { description: 'your seeds, and how outcomes are proved', execute: account.showFairness },
  rotate: {
    parameters: '[SEED]',
    description: 'reveal your server seed and start a new pair',
    execute: account.rotateSeed,
  },
  receipt: { description: 'the proof of your latest bet', execute: account.showReceipt },
  stats: { description: 'your totals in each game', execute: account.showStatistics },
  history: { description: 'your latest bets', execute: account.showHistory },
  top: { description: 'the leaderboard', execute: account.showLeaderboard },
  enter: {
    parameters: '[PLACE]',
    description: 'collect any free chips, and go to a place in the room',
    execute: account.enterRoom,
  },
  play: playCommand,
  ...collectCommands(GAMES.filter(({ table }) => !table)),
  bet: betCommand,
  cancel: cancelCommand,
  ...SEAT_COMMANDS,
  ...collectCommands(GAMES.filter(({ table }) => table)),
  ...SHOP_COMMANDS,
  ...CASHIER_COMMANDS,
  limit: {
    parameters: '[CHIPS]',
    description: 'show or set the most you may lose in a day',
    execute: account.showOrSetLimit,
  },
  break: { parameters: 'HOURS', description: 'stop yourself from staking for a while', execute: account.takeBreak },
};
