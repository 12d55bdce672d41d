import { sum } from '../../../text/collections.ts';
import { countWords } from '../../../text/words.ts';
import { inColumns } from './columns.ts';
import { onSameBaseline, type Box, type Line } from './lines.ts';

/** A table's rows have a place for every column. */
export type Block = { box: Box } | { rows: (Box | undefined)[][] };

/** In ems. */
const MAX_LEADING = 1.7;
const MAX_INDENT = 3;
const ITEM_START = /^(?:[•◦▪■●○‣⁃➢►\uf0a7\uf0b7]|[-–*] |\d{1,3}[.)] |\[\d{1,3}\] )/;
const SENTENCE_END = /[.!?:。！？：]["”’)]?$/;

/**
 * A page's paragraphs and tables in reading order. Writers draw a page in that order, a column at a time, except that
 * some draw across the columns line by line, as all draw across a table.
 */
export function layOut(lines: Line[]): Block[] {
  const runs: Box[][][] = [];
  for (const row of toRows(toBoxes(lines))) {
    const run = runs.at(-1);
    if (run && row.length > 1 && run[0]!.length > 1 && isCloseBelow(run.at(-1)!, row)) run.push(row);
    else runs.push([row]);
  }
  const blocks = runs.flatMap((run): Block[] => {
    if (run.length === 1) return run[0]!.map((box) => ({ box }));
    const rows = inColumns(run);
    if (!isRunningText(run)) return [{ rows }];
    const columns = rows[0]!.map((_, column) => rows.flatMap((row) => row[column]?.lines ?? []));
    return columns.flatMap(toBoxes).map((box) => ({ box }));
  });
  return joinAcrossColumns(blocks);
}

function joinAcrossColumns(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const previous = joined.at(-1);
    if (previous && 'box' in previous && 'box' in block && runsOn(previous.box, block.box)) {
      previous.box.lines.push(...block.box.lines);
    } else {
      joined.push(block);
    }
  }
  return joined;
}

/** Whether a sentence that is cut off at the foot of one column goes on at the head of the next. */
function runsOn(box: Box, next: Box): boolean {
  const [last, first] = [box.lines.at(-1)!, next.lines[0]!];
  const isFull = box.lines.length > 1 && box.right - last.right < last.size * MAX_INDENT;
  const isNextColumn = first.left > last.right && first.y < last.y && Math.abs(first.size - last.size) < 0.5;
  return (
    !SENTENCE_END.test(last.text) &&
    !ITEM_START.test(first.text) &&
    isNextColumn &&
    (isFull || /^\p{Ll}/u.test(first.text))
  );
}

function toBoxes(lines: Line[]): Box[] {
  const boxes: Box[] = [];
  for (const [index, line] of lines.entries()) {
    const [box, next] = [boxes.at(-1), lines[index + 1]];
    const startsRow = box && next && onSameBaseline(line, next) && next.left > line.right && next.left < box.right;
    if (box && !startsRow && stacks(box, line)) {
      box.lines.push(line);
      [box.left, box.right] = [Math.min(box.left, line.left), Math.max(box.right, line.right)];
    } else {
      boxes.push({ lines: [line], left: line.left, right: line.right });
    }
  }
  return boxes;
}

function stacks(box: Box, line: Line): boolean {
  const [last, beforeLast] = [box.lines.at(-1)!, box.lines.at(-2)];
  const leading = line.y - last.y;
  const isAligned = [
    line.left - last.left,
    line.right - last.right,
    (line.left + line.right - last.left - last.right) / 2,
  ].some((shift) => Math.abs(shift) < line.size * MAX_INDENT);
  const overlaps = line.left < last.right && line.right > last.left;
  const isEnded = SENTENCE_END.test(last.text);
  const widest = Math.max(box.right, line.right);
  const firstWord = ((line.right - line.left) * (line.text.search(/ |$|[\u3000-\u9fff]/) + 1)) / line.text.length;
  // Had the paragraph gone on, the next word would have fitted on the line.
  const stopsShort = widest - last.right > firstWord + line.size * (isEnded ? 1 : 8) && !/^\p{Ll}/u.test(line.text);
  const limit = beforeLast ? (last.y - beforeLast.y) * 1.25 : line.size * (isEnded ? MAX_LEADING : MAX_LEADING * 1.4);
  return (
    leading > line.size / 2 &&
    leading < limit &&
    Math.abs(line.size - last.size) < line.size * 0.1 &&
    isAligned &&
    overlaps &&
    !stopsShort &&
    !ITEM_START.test(line.text)
  );
}

function top(box: Box): number {
  return box.lines[0]!.y - box.lines[0]!.size;
}

function bottom(box: Box): number {
  return box.lines.at(-1)!.y;
}

/** Boxes that follow one another side by side. */
function toRows(boxes: Box[]): Box[][] {
  const rows: Box[][] = [];
  for (const box of boxes) {
    const last = rows.at(-1)?.at(-1);
    if (last && box.left >= last.right && top(box) < bottom(last) && top(last) < bottom(box)) rows.at(-1)!.push(box);
    else rows.push([box]);
  }
  return rows;
}

function isCloseBelow(above: Box[], row: Box[]): boolean {
  const gap = (top(row[0]!) - Math.max(...above.map(bottom))) / row[0]!.lines[0]!.size;
  return gap > -1 && gap < 3;
}

/** Columns of prose, unlike cells, have several words a line, and many lines that start mid-sentence. */
function isRunningText(run: Box[][]): boolean {
  const firsts = run.flatMap((row) => row[0]!.lines);
  const lasts = run.flatMap((row) => row.at(-1)!.lines);
  const isWordy = (lines: Line[]): boolean => sum(lines.map(({ text }) => countWords(text))) >= lines.length * 4;
  const openings = run.flat().map((box) => box.lines[0]!.text);
  const midSentence = openings.filter((text) => !/^[\p{Lu}\p{N}]/u.test(text)).length;
  return isWordy(firsts) && isWordy(lasts) && midSentence * 4 >= openings.length;
}
