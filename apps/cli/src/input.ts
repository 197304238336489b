import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline, type Readable, Transform } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';

const isPath = (file: string | undefined): file is string => Boolean(file) && file !== '-';

/** A Markdown code fence, which text copied from a chat or a README brings with it. */
export const isCodeFence = (line: string): boolean => /^```\w*$/.test(line.trimEnd());

export const getInputName = (file: string | undefined): string => (isPath(file) ? file : 'standard input');

/** A file or standard input as text: UTF-8 unless a byte-order mark says otherwise. */
export function openText(file: string | undefined): Readable {
  // `npm run` changes to the project's directory, and keeps the caller's in INIT_CWD.
  const bytes = isPath(file) ? createReadStream(resolve(process.env.INIT_CWD ?? '', file)) : process.stdin;
  // The pipeline destroys the returned stream with any error, so its reader sees it.
  return pipeline(bytes, new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: 4 }), () => undefined);
}

/** Throws as soon as the text exceeds `maxLength` characters. */
export async function readText(file: string | undefined, maxLength: number): Promise<string> {
  let text = '';
  for await (const chunk of openText(file)) {
    text += String(chunk);
    if (text.length > maxLength) throw new Error(`${getInputName(file)} is longer than ${maxLength} characters.`);
  }
  return text;
}

/**
 * Like `openText`, but every line ends in LF, and is truncated after `maxLineLength + 1` characters.
 * `readline` buffers a line of any length, and reads up to 1,024 such lines ahead.
 */
export function openTruncatedText(file: string | undefined, maxLineLength: number): Readable {
  let lineLength = 0;
  let previousPart = '';
  const truncatePart = (part: string): string => {
    const wasTruncated = lineLength > maxLineLength;
    const completesCrlf = previousPart === '\r' && part === '\n';
    previousPart = part;
    if (part === '\r' || part === '\n') {
      lineLength = 0;
      return wasTruncated || completesCrlf ? '' : '\n';
    }
    if (wasTruncated) return '';
    const kept = part.slice(0, maxLineLength + 1 - lineLength);
    lineLength += kept.length;
    return lineLength > maxLineLength ? `${kept}\n` : kept;
  };
  const truncation = new Transform({
    decodeStrings: false,
    encoding: 'utf8',
    transform: (chunk: unknown, _encoding, done) => done(null, String(chunk).replace(/[^\r\n]+|[\r\n]/g, truncatePart)),
  });
  return pipeline(openText(file), truncation, () => undefined);
}

/** A line over `maxLineLength` characters is truncated to one more than that, which the caller must refuse. */
export async function* readLines(
  file: string | undefined,
  maxLineLength: number,
): AsyncGenerator<{ line: string; lineNumber: number }> {
  let lineNumber = 0;
  let pending = '';
  for await (const chunk of openTruncatedText(file, maxLineLength)) {
    const lines = String(chunk).split('\n');
    lines[0] = pending + (lines[0] ?? '');
    pending = lines.pop() ?? '';
    for (const line of lines) yield { line, lineNumber: ++lineNumber };
  }
  if (pending !== '') yield { line: pending, lineNumber: lineNumber + 1 };
}
