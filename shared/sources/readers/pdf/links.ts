import type { Line } from './lines.ts';

/** A web address, and the area of the page that leads to it. */
export interface Link {
  url: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

// Control characters carry a link through layout and escaping, which would treat Markdown's brackets as text.
const [OPEN, MIDDLE, CLOSE] = ['\u0002', '\u001f', '\u0003'];
const MARKED = new RegExp(`${OPEN}([^${OPEN}${MIDDLE}]*)${MIDDLE}([\\da-f]*)${CLOSE}`, 'g');

/** Marks the text that lies under each link. */
export function markLinks(pieces: Line[], links: Link[]): Line[] {
  return pieces.map((piece) => {
    const middle = piece.y - piece.size / 3;
    const over = links.filter(
      (link) => link.top < middle && middle < link.bottom && link.left < piece.right - 1 && link.right > piece.left + 1,
    );
    let { text } = piece;
    let limit = text.length;
    for (const link of over.sort((a, b) => b.left - a.left)) {
      const [start, end] = [offsetAt(piece, link.left), Math.min(offsetAt(piece, link.right), limit)];
      const label = text.slice(start, end);
      if (!label.trim()) continue;
      const target = Buffer.from(link.url).toString('hex');
      text = text.slice(0, start) + OPEN + label + MIDDLE + target + CLOSE + text.slice(end);
      limit = start;
    }
    return { ...piece, text };
  });
}

/** Turns the marks into Markdown links. A link that wraps, or that was drawn in pieces, becomes one again. */
export function linksToMarkdown(text: string): string {
  const split = new RegExp(`${MIDDLE}([\\da-f]*)${CLOSE}( ?)${OPEN}(?=[^${OPEN}${MIDDLE}]*${MIDDLE}\\1${CLOSE})`, 'g');
  return text.replace(split, '$2').replace(MARKED, (_, label: string, target: string) => {
    const url = Buffer.from(target, 'hex').toString();
    return /^https?:/.test(label) ? url : `[${label}](${url.replace(/[()]/g, '\\$&')})`;
  });
}

/** The word boundary nearest to a position. Only a piece's whole width is known, so that is an estimate. */
function offsetAt({ text, left, right }: Line, x: number): number {
  const estimate = ((x - left) / (right - left)) * text.length;
  const boundaries = [
    0,
    ...[...text.matchAll(/(?<=[\s\]])|(?=[\s[.,;:][\s\d]|[\s.,]$)|(?=\s)/g)].map(({ index }) => index),
    text.length,
  ];
  return boundaries.reduce((nearest, offset) =>
    Math.abs(offset - estimate) < Math.abs(nearest - estimate) ? offset : nearest,
  );
}
