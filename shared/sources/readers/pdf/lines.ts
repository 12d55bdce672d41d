import { hasCjk } from '../../../text/words.ts';
import { raisedText } from '../../markdown/escape.ts';

/** Text at a place on a page, in points from its top left. `y` is the baseline. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The font size. */
  size: number;
}

/** In ems. A gap wider than this lies between columns or cells. */
const COLUMN_GAP = 0.95;
const WORD_GAP = 0.12;
const LIST_MARKER = /^(?:[^\p{L}\p{N}\s]|\d{1,3}[.)]|\[\d{1,3}\]|\(?[a-z]\))$/u;

/** Joins the pieces in which a page was drawn into lines, each of which ends at a gutter or a cell's edge. */
export function toLines(pieces: Line[]): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    if (!piece.text.trim()) continue;
    const line = lines.at(-1);
    if (line && continues(line, piece)) extend(line, piece);
    else lines.push({ ...piece });
  }
  return lines.map((line) => ({ ...line, text: line.text.replace(/\s+/g, ' ').trim() }));
}

export function onSameBaseline(a: Line, b: Line): boolean {
  return Math.abs(a.y - b.y) < Math.max(a.size, b.size) * 0.55;
}

function continues(line: Line, piece: Line): boolean {
  const gap = (piece.left - line.right) / Math.max(line.size, piece.size);
  return onSameBaseline(line, piece) && gap > -1 && gap < (LIST_MARKER.test(line.text.trim()) ? 3 : COLUMN_GAP);
}

function extend(line: Line, piece: Line): void {
  const isSpaced = piece.left - line.right > line.size * WORD_GAP && !hasCjk(line.text.slice(-1) + piece.text[0]);
  const isRaised = piece.size < line.size * 0.85 && line.y - piece.y > line.size * 0.15;
  line.text += isRaised ? raisedText(line.text, piece.text.trim()) : (isSpaced ? ' ' : '') + piece.text;
  line.right = piece.right;
  if (piece.size > line.size) Object.assign(line, { size: piece.size, y: piece.y });
}
