import { groupBy } from '../../../text/collections.ts';
import { hasCjk } from '../../../text/words.ts';
import { collapseSpaces, raisedText } from '../../markdown/escape.ts';

/** Text at a place on a page, in points from its top left. `y` is the baseline. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The font size. */
  size: number;
}

/** Lines that are stacked: a paragraph, a heading, a list item or a cell. */
export interface Box {
  lines: Line[];
  left: number;
  right: number;
}

/** In ems. A gap wider than this lies between columns or cells. */
const COLUMN_GAP = 0.95;
/** A narrower gap does too, where a line nearby has a gap with the same edge. */
const ALIGNED_GAP = 0.45;
const NEARBY = 6;
const WORD_GAP = 0.12;
const LIST_MARKER = /^(?:[^\p{L}\p{N}\s—–-]|\d{1,3}[.)]|\[\d{1,3}\]|\(?[a-z]\))$/u;

/** Joins the pieces in which a page was drawn into lines, each of which ends at a gutter or a cell's edge. */
export function toLines(allPieces: Line[]): Line[] {
  const pieces = allPieces.filter(({ text }) => text.trim());
  const cellStarts = alignedAfterGaps(pieces);
  const lines: Line[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (line && continues(line, piece, cellStarts.has(piece) ? ALIGNED_GAP : COLUMN_GAP)) extend(line, piece);
    else lines.push({ ...piece });
  }
  // Many fonts map common Chinese characters to the radicals that look like them.
  const tidy = (text: string): string =>
    collapseSpaces(text).replace(/[\u2f00-\u2fdf]/g, (radical) => radical.normalize('NFKC'));
  return lines.map((line) => ({ ...line, text: tidy(line.text) }));
}

function alignedAfterGaps(pieces: Line[]): Set<Line> {
  const edges = pieces.flatMap((piece, index) => {
    const before = pieces[index - 1];
    if (!before || piece.left - before.right < piece.size * ALIGNED_GAP) return [];
    return [`left ${piece.left.toFixed(1)}`, `right ${before.right.toFixed(1)}`].map((edge) => ({ edge, piece }));
  });
  const aligned = [...groupBy(edges, ({ edge }) => edge).values()].flatMap((group) =>
    group.filter(({ piece }, at) =>
      [group[at - 1], group[at + 1]].some((other) => other && Math.abs(other.piece.y - piece.y) < piece.size * NEARBY),
    ),
  );
  return new Set(aligned.map(({ piece }) => piece));
}

export function onSameBaseline(a: Line, b: Line): boolean {
  return Math.abs(a.y - b.y) < Math.max(a.size, b.size) * 0.55;
}

function continues(line: Line, piece: Line, maxGap: number): boolean {
  const gap = (piece.left - line.right) / Math.max(line.size, piece.size);
  return (
    onSameBaseline(line, piece) &&
    gap > -1 &&
    gap < (line.text.length < 8 && LIST_MARKER.test(line.text.trim()) ? 3 : maxGap)
  );
}

function extend(line: Line, piece: Line): void {
  const isSpaced = piece.left - line.right > line.size * WORD_GAP && !hasCjk(line.text.slice(-1) + piece.text[0]);
  const isRaised = piece.size < line.size * 0.85 && line.y - piece.y > line.size * 0.15;
  line.text += isRaised ? raisedText(line.text, piece.text.trim()) : (isSpaced ? ' ' : '') + piece.text;
  line.right = piece.right;
  if (piece.size > line.size) Object.assign(line, { size: piece.size, y: piece.y });
}
