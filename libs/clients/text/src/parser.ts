import { assertDefined, quoteText, splitWords } from '#core/common';
import { COMMANDS, formatUsage } from './commands/index.js';
import type { Command, CommandDefinition } from './context.js';
import { GAMES } from './games/index.js';
import { createInputError, parseChoice } from './input.js';

export const MAX_LINE_LENGTH = 200;

const GAME_IDS = GAMES.map(({ id }) => id);
const GAME_COMMAND_NAMES = Object.keys(COMMANDS).filter((name) => COMMANDS[name]?.parameters?.includes('GAME'));
const GAME_PREFIX = `^((?:${GAME_COMMAND_NAMES.join('|')})(?: \\d+)?)`;
const ALIASES = [
  ...GAMES.flatMap(({ id, alias }) =>
    alias ? { pattern: new RegExp(`${GAME_PREFIX} (?:${alias.source})\\b`), replacement: `$1 ${id}` } : [],
  ),
  ...Object.entries(COMMANDS).flatMap(([name, { alias }]) => (alias ? { pattern: alias, replacement: name } : [])),
];

export const getCommandDefinition = (name: string): CommandDefinition =>
  assertDefined(COMMANDS[name], `command with name=${name}`);

function parseArgument({ parseText }: CommandDefinition, parameter: string, word: string): Omit<Command, 'name'> {
  if (parameter.includes('GAME')) return { game: parseChoice(word, GAME_IDS, 'a game') };
  if (!/CHIPS|HOURS/.test(parameter)) return { text: parseText?.(word) ?? word };
  if (/^[1-9]\d{0,8}$/.test(word)) return { amount: Number(word) };
  throw createInputError(`${quoteText(word)} is not a whole number from 1 to 999,999,999.`);
}

function tokenizeLine(line: string): string[] {
  // A comma separates words, except in 1,000.
  const normalized = splitWords(line.normalize('NFKC').replace(/(?<=\d),(?=\d{3}\b)/g, '')).join(' ');
  return ALIASES.reduce((text, { pattern, replacement }) => text.replace(pattern, replacement), normalized).split(' ');
}

/** Parses `line`, or refuses it with the correct usage. An empty line is `help`. */
export function parseCommand(line: string): Command {
  if (line.length > MAX_LINE_LENGTH) throw createInputError(`A command is at most ${MAX_LINE_LENGTH} characters long.`);
  const [first, ...words] = tokenizeLine(line);
  const name = parseChoice(first || 'help', Object.keys(COMMANDS), 'a command', 'Type "help" for the list.');
  const definition = getCommandDefinition(name);
  const parameters = definition.parameters?.split(' ') ?? [];
  if (parameters.at(-1)?.endsWith('...')) {
    if (words.length > parameters.length) words.push(words.splice(parameters.length - 1).join(' '));
  } else if (words.length === 2 && /^\d/.test(words[0] ?? '')) {
    // An amount before the other argument is unambiguous.
    words.reverse();
  }
  const requiredCount = parameters.filter((parameter) => !parameter.startsWith('[')).length;
  if (words.length > parameters.length || words.length < requiredCount) {
    throw createInputError(`Type it as "${formatUsage(name, definition)}" (${definition.description}).`);
  }
  return words.reduce<Command>(
    (command, word, index) => ({ ...command, ...parseArgument(definition, parameters[index] ?? '', word) }),
    { name },
  );
}
