import type { Line } from './lines.ts';
import { isStopWord } from './stop-words.ts';
import { hasCjk } from './words.ts';

const MIN_WRAP_COLUMNS = 18;
const MAX_WRAP_COLUMNS = 200;
/** Proportional type makes full lines differ in length. */
const FULL_SHARE = 0.8;

const SENTENCE_END = /[.!?…。！？]["'”’)）*_]{0,4}$/;
const FIELD = /^(?:\*\*)?[\p{Lu}\p{Lo}][\p{L}\d /&()'’-]{0,32}(?:\*\*)?(?::(?:\*\*)? |：)\S/u;
const CONTINUATION = /^[*_[]{0,3}(?:\p{Ll}+(?![\p{L}\d]|-\d)|[,.;:)%’'，。、；：）”–—&(])/u;
const OPEN_END = /[,(“，、（$€£=&–—-]$/;

/**
 * Cuts a paragraph's lines into runs that belong together. A break is a wrap, or a scraper's break at an inline
 * element, unless the line stands for itself as a label, a field or a menu entry does.
 */
export function joinWrappedLines(lines: Line[]): Line[][] {
  const width = wrapWidth(lines);
  const runs: Line[][] = [];
  lines.forEach((line, index) => {
    const run = runs.at(-1);
    if (run && continues(run, line, lines[index + 1], width)) run.push(line);
    else runs.push([line]);
  });
  return runs;
}

/** Whether a sentence carries on past a blank line, as it does at a PDF's page break. */
export function carriesOver(line: Line, next: Line): boolean {
  const unfinished = /[\p{Ll},-]$/u.test(line.text.slice(-1)) && (line.text.length > 40 || endsOpen(line.text));
  return !line.closed && unfinished && /^\p{Ll}+[ ,.]/u.test(next.text.slice(0, 30));
}

export function endsInStop(text: string): boolean {
  return SENTENCE_END.test(text.slice(-6));
}

function continues(run: Line[], next: Line, afterNext: Line | undefined, width: number | undefined): boolean {
  const line = run.at(-1)!;
  const opening = next.text.slice(0, 60);
  if (line.closed) return false;
  if (endsInStop(line.text) || endsOpen(line.text)) return true;
  if (FIELD.test(opening) && FIELD.test(run[0]!.text.slice(0, 60))) return false;
  if (width !== undefined && isFull(line, next, width)) return true;
  if (CONTINUATION.test(opening)) return !isListOfLabels(line, next, afterNext);
  if (line.text.endsWith(':') || FIELD.test(opening) || opensSentence(opening)) return false;
  const midSentence = run.length > 1 && !endsInStop(run.at(-2)!.text) && /\p{Ll}$/u.test(line.text.slice(-1));
  const tail = line.text.slice(-200);
  return /\p{Ll}[.!?] \p{Lu}/u.test(tail) || (midSentence && tail.includes(' '));
}

function endsOpen(text: string): boolean {
  const tail = text.slice(-16);
  const word = /(?:^|\s)(\p{Ll}+|The|An?)$/u.exec(tail)?.[1];
  return (
    OPEN_END.test(tail) ||
    (word !== undefined && /^(?!more|all|here|us|up|in$|out|s$|t$)|^in$/.test(word) && isStopWord(word.toLowerCase()))
  );
}

function opensSentence(text: string): boolean {
  const word = /^\p{Lu}\p{Ll}*(?=[ ,])/u.exec(text)?.[0];
  return word !== undefined && isStopWord(word.toLowerCase());
}

/** Single words one to a line, such as tags or a chart's values. */
function isListOfLabels(...lines: (Line | undefined)[]): boolean {
  return lines.every((line) => !line || (!line.text.includes(' ') && !hasCjk(line.text) && !endsInStop(line.text)));
}

/** The column at which the lines were wrapped, if most of them reach it. */
function wrapWidth(lines: Line[]): number | undefined {
  if (lines.length < 2 || !lines.some((line) => endsInStop(line.text) || /[.。:：]/.test(line.text))) return undefined;
  const widths = lines.map(columns).sort((a, b) => a - b);
  const width = widths[Math.floor(widths.length * 0.9)]!;
  if (width < MIN_WRAP_COLUMNS || width > MAX_WRAP_COLUMNS) return undefined;
  const open = lines
    .slice(0, -1)
    .flatMap((line, index) => (endsInStop(line.text) ? [] : [{ line, next: lines[index + 1]! }]));
  return open.filter(({ line, next }) => isFull(line, next, width)).length >= open.length * 0.6 ? width : undefined;
}

function isFull(line: Line, next: Line, width: number): boolean {
  const nextWord = /^[^\s\u2e80-\uffef]*/.exec(next.text.slice(0, MAX_WRAP_COLUMNS))![0];
  return columns(line) + 1 + nextWord.length > width * FULL_SHARE;
}

function columns({ text }: Line): number {
  return text.length + (text.slice(0, MAX_WRAP_COLUMNS).match(/[\u2e80-\uffef]/g)?.length ?? 0);
}
