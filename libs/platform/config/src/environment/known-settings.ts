import { closest, distance } from 'fastest-levenshtein';
import { SETTING_NAMES } from './setting-names.js';
import { SettingsError } from './settings-error.js';

/** The last two are read by Compose and by the site's development server. */
const KNOWN_NAMES = [...SETTING_NAMES, 'CROUPIER_DATABASE_PASSWORD', 'CROUPIER_URL'];
const PREFIX = 'CROUPIER_';
/** Catches a typo in the prefix itself, such as two swapped letters. */
const MAX_TYPO_DISTANCE = 2;
/** Kubernetes adds these for every service whose name starts with `croupier`. */
const SERVICE_LINK = /_SERVICE_(?:HOST|PORT)|_PORT_\d+_(?:TCP|UDP|SCTP)|_PORT=(?:tcp|udp|sctp):/;

/** Whether `name` is a CROUPIER_ variable, or a misspelling of one. */
function resemblesSetting(name: string): boolean {
  const upperCase = name.toUpperCase();
  return upperCase.startsWith(PREFIX) || distance(upperCase, closest(upperCase, KNOWN_NAMES)) <= MAX_TYPO_DISTANCE;
}

/** Throws on an unknown CROUPIER_ variable: a misspelt setting would leave the intended one at its default. */
export function assertKnownSettings(environment = process.env): void {
  const problems = Object.entries(environment)
    .filter(([name, value]) => value && !KNOWN_NAMES.includes(name) && !SERVICE_LINK.test(`${name}=${value}`))
    .filter(([name]) => resemblesSetting(name))
    .map(([name]) => `Unknown setting ${name}. The nearest is ${findNearestName(name)}. Rename or remove it.`);
  if (problems.length > 0) throw new SettingsError(problems.join('\n'));
}

/** Edit distance alone would prefer a short unrelated name to one from which a whole word was left out. */
function findNearestName(name: string): string {
  const upperCase = name.toUpperCase();
  const nearest = closest(upperCase, KNOWN_NAMES);
  if (distance(upperCase, nearest) <= MAX_TYPO_DISTANCE) return nearest;
  const words = upperCase.split('_');
  const longerNames = KNOWN_NAMES.filter((known) => words.every((word) => known.split('_').includes(word)));
  return longerNames.length > 0 ? closest(upperCase, longerNames) : nearest;
}
