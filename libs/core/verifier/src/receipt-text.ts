import { MAX_NESTING, Refusal, truncate } from '#core/common';

/** Of one JSON document: a file, or a line of JSON Lines. */
export const MAX_RECEIPT_LENGTH = 32_000_000;
/** Parsed values take far more memory than their text. A bet has six. */
const MAX_JSON_VALUES = 2_000_000;

/** A Markdown fence at the start or the end of a line, where it cannot be inside a JSON string. */
const CODE_FENCE = /^[ \t]*(?:`{3,8}|~{3,8})[ \t]*\w*|`{3,8}[ \t]*$/m;

const createInputRefusal = (message: string): Refusal => new Refusal('INVALID_INPUT', message);

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function checkSize(text: string): void {
  if (text.length > MAX_RECEIPT_LENGTH)
    throw createInputRefusal(`A receipt has at most ${MAX_RECEIPT_LENGTH} characters.`);
  const separators = /[,[{]/g;
  for (let valueCount = 0; separators.test(text); valueCount++)
    if (valueCount >= MAX_JSON_VALUES)
      throw createInputRefusal(`A receipt has at most ${MAX_JSON_VALUES} JSON values.`);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text.trim());
    return true;
  } catch {
    return false;
  }
}

/** Whether an input that starts with this line is JSON Lines. Throws a Refusal if the line is over the limits. */
export function isJsonLine(line: string): boolean {
  checkSize(line);
  return line.trimStart().startsWith('{') && isJson(line);
}

function parseJson(text: string): unknown {
  try {
    // Text copied from a web page or a chat is indented with no-break spaces. No JSON string spans a line break.
    return JSON.parse(text.trim().replace(/[\r\n]\s+/g, (space) => space.replaceAll('\u00a0', ' ')));
  } catch (error) {
    throw createInputRefusal(`This is not a whole receipt in JSON: ${(error as Error).message}`);
  }
}

function parseDocuments(text: string): unknown[] {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  return lines.length > 1 && isJsonLine(lines[0] ?? '') ? lines.map(parseJson) : [parseJson(text)];
}

/** Finds a receipt by its field's name or, under a GraphQL alias, by its `format`. */
function findNestedReceipts(value: unknown, key: string, depth: number): unknown[] {
  if (!isObject(value)) return [];
  if (key === 'receipt' || 'format' in value) return [value];
  if (depth > MAX_NESTING) throw createInputRefusal(`receipt: must be nested at most ${MAX_NESTING} deep`);
  return Object.entries(value).flatMap(([childKey, child]) => findNestedReceipts(child, childKey, depth + 1));
}

function extractReceipts(document: unknown): unknown[] {
  if (!isObject(document) || Array.isArray(document) || 'format' in document) return [document];
  const receipts = findNestedReceipts(document, '', 1);
  if (receipts.length > 0) return receipts;
  const error: unknown = Array.isArray(document.errors) ? document.errors[0] : undefined;
  if (isObject(error) && typeof error.message === 'string')
    throw createInputRefusal(`This GraphQL response has an error and no receipt: ${truncate(error.message, 200)}`);
  if ('data' in document)
    throw createInputRefusal('This GraphQL response has no receipt. Query bet(id: ...) { receipt }.');
  return [document];
}

/**
 * Returns the unvalidated receipts in a text: one receipt, an array, JSON Lines or a GraphQL response, bare or in
 * Markdown code fences. Throws a Refusal if there is none.
 */
export function parseReceiptText(text: string): unknown[] {
  checkSize(text);
  const sections = text.split(CODE_FENCE);
  // Prose around the fences is ignored, but a receipt outside them is not.
  const blocks = sections.filter((section, index) =>
    sections.length === 1 || index % 2 === 1 ? section.trim() !== '' : /\{\s*"/.test(section),
  );
  const receipts = blocks.flatMap(parseDocuments).flat().flatMap(extractReceipts);
  if (receipts.length === 0) throw createInputRefusal('There is no receipt in the input.');
  return receipts;
}
