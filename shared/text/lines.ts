import { EXCERPT_JOIN } from './inline-markup.ts';
import type { Span } from './unit.ts';

export interface Line extends Span {
  /** Without indentation, quotation marks (">") and trailing space. */
  text: string;
  indent: number;
  /** Nothing continues it: an excerpt or a `<br>` ends here. */
  closed: boolean;
}

const LINE_END = new RegExp(String.raw`\n|${EXCERPT_JOIN.source}|<br ?\/?>`, 'gi');

export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  let inRow = isRow(text, 0);
  for (const match of text.matchAll(LINE_END)) {
    if (inRow && match[0].startsWith('<')) continue;
    lines.push(lineAt(text, start, match.index, match[0].startsWith('[') || match[0].startsWith('\\')));
    start = match.index + match[0].length;
    inRow = isRow(text, start);
  }
  lines.push(lineAt(text, start, text.length, true));
  return lines;
}

function isRow(text: string, start: number): boolean {
  return /^\s*\|/.test(text.slice(start, start + 8));
}

function lineAt(source: string, from: number, to: number, closed: boolean): Line {
  const raw = source.slice(from, to).trimEnd();
  const indent = /^\s*(?:>(?:\s{1,8}|$|(?=[>\p{L}]))){0,8}/u.exec(raw)![0].length;
  return { start: from + indent, end: from + raw.length, text: raw.slice(indent), indent, closed };
}
