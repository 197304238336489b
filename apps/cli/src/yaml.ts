import { type Alias, CST, type Document, isAlias, isCollection, isNode, isPair, isScalar } from 'yaml';
import { Lexer, type Node, parseDocument, Parser, visit } from 'yaml';
import { describeAmbiguousNumber, isAmbiguousNumber, MAX_NESTING, truncate } from '#core/common';

export const MAX_YAML_LENGTH = 256 * 1024;
/** The parser allocates an error for each stray token, and compares every pair of keys. A full catalogue has 6,000. */
const MAX_TOKENS = 20_000;
/** The parser's stack also holds the document and the current scalar. */
const MAX_PARSER_DEPTH = MAX_NESTING + 2;
const UNCOUNTED_TOKEN_TYPES = new Set(['space', 'newline', 'comment', 'scalar']);
const TOO_DEEP = `values must be nested at most ${MAX_NESTING} deep`;

function createError(text: string, offset: number, message: string): Error {
  const lineNumber = text.slice(0, offset).split('\n').length;
  return new Error(`line ${lineNumber}: ${truncate(message, 200)}`);
}

/** Runs before the document is composed, which is recursive and not linear. */
function checkTokenLimits(text: string): void {
  const parser = new Parser();
  let tokenCount = 0;
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (!UNCOUNTED_TOKEN_TYPES.has(CST.tokenType(lexeme) ?? '') && ++tokenCount > MAX_TOKENS)
      throw createError(text, parser.offset, `a file has at most ${MAX_TOKENS} keys, values and punctuation marks`);
    if (parser.stack.length > MAX_PARSER_DEPTH) throw createError(text, parser.offset, TOO_DEEP);
  }
}

/** Holds the document to its limits with every alias expanded. The library's own count misses empty collections. */
function checkExpandedSize(text: string, document: Document): void {
  const anchors = new Map<string, Node>();
  const targets = new Map<Alias, Node | undefined>();
  visit(document, {
    Node(_key, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  let nodeCount = 0;
  let characterCount = 0;
  const measureNode = (node: unknown, depth: number): void => {
    if (isPair(node)) for (const child of [node.key, node.value]) measureNode(child, depth);
    if (!isNode(node)) return;
    const offset = node.range?.[0] ?? 0;
    if (isAlias(node)) {
      if (!targets.get(node)) throw createError(text, offset, `the alias *${node.source} has no anchor before it`);
      measureNode(targets.get(node), depth);
      return;
    }
    if (isScalar(node)) characterCount += node.source?.length ?? 0;
    if (++nodeCount > MAX_TOKENS || characterCount > MAX_YAML_LENGTH)
      throw createError(text, offset, `aliases expand to over ${MAX_TOKENS} values or ${MAX_YAML_LENGTH} characters`);
    if (!isCollection(node)) return;
    if (depth > MAX_NESTING) throw createError(text, offset, TOO_DEEP);
    for (const item of node.items) measureNode(item, depth + 1);
  };
  measureNode(document.contents, 1);
}

/** Refuses a number whose parsed value may not be what its author meant. */
function checkNumbers(text: string, document: Document): void {
  visit(document, {
    Scalar(key, { value, source = '', range }) {
      if (typeof value !== 'number' || !range) return;
      const [start, end] = range;
      if (isAmbiguousNumber(source)) throw createError(text, start, describeAmbiguousNumber(source));
      // In `{ price: 1,500 }` the comma ends the value. Under `%YAML 1.1`, 010 is 8 and 1:30 is 90.
      const suffix = key === 'value' ? (/^(,\d+)+/.exec(text.slice(end, end + 40))?.[0] ?? '') : '';
      if (suffix !== '' || Number(source.replaceAll('_', '')) !== value)
        throw createError(
          text,
          start,
          `write ${source}${suffix} in decimal digits with no separators, such as 1500 or 1.5`,
        );
    },
  });
}

/** Parses YAML or JSON in bounded time and memory. An error's message starts with the line number. */
export function parseYaml(text: string): unknown {
  checkTokenLimits(text);
  // `prettyErrors` copies the source line into every error.
  const document = parseDocument(text, { prettyErrors: false, stringKeys: true, logLevel: 'error' });
  const [error] = document.errors;
  // Numbers come first: `{ a: 1,000, b: 2,000 }` would otherwise be reported as a duplicate key.
  checkNumbers(text, document);
  if (error) throw createError(text, error.pos[0], `not valid YAML or JSON: ${error.message}`);
  checkExpandedSize(text, document);
  return document.toJS({ maxAliasCount: -1 });
}
