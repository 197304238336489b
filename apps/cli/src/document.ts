import { getInputName, isCodeFence, readText } from './input.js';
import { sanitizeText } from './output.js';
import { MAX_YAML_LENGTH, parseYaml } from './yaml.js';

/** The value in a YAML or JSON file. JSON needs no parser of its own, because it is YAML too. */
export async function readDocument(file: string): Promise<unknown> {
  const text = await readText(file, MAX_YAML_LENGTH);
  // Fences are blanked, not removed, so that errors keep their line numbers.
  const lines = text.split(/\r\n?|\n/).map((line) => (isCodeFence(line) ? '' : line));
  let value: unknown;
  try {
    // Text copied from a web page or a chat has no-break spaces, which YAML would read as part of a word.
    value = parseYaml(lines.join('\n').replaceAll('\u00a0', ' '));
  } catch (cause) {
    throw new Error(`${getInputName(file)}, ${sanitizeText((cause as Error).message)}`, { cause });
  }
  if (value === null) throw new Error(`${getInputName(file)} is empty.`);
  return value;
}
