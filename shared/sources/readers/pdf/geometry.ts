import { mean } from '../../../text/collections.ts';

/** Places are in points from the top left of the page, turned so that its text is upright. */
export interface Extent {
  left: number;
  right: number;
}

export interface Area extends Extent {
  top: number;
  bottom: number;
}

/** Text on one baseline: a glyph, a word, or a line as far as a gutter or a cell's edge. */
export interface Print extends Extent {
  text: string;
  /** The baseline. */
  y: number;
  /** The font size. */
  size: number;
  /** Its place in the order of drawing. */
  order: number;
  isBold?: boolean;
  isStruck?: boolean;
  isRaised?: boolean;
  /** A space comes before it. */
  isSpaced?: boolean;
  /** That space is in the file, and is not PDFium's reading of a gap. */
  isSpaceDrawn?: boolean;
  /** It runs up or down the page, and `left` and `right` bound its height. */
  isTurned?: boolean;
  url?: string;
  /** What a phrase that is read from the left was joined from. */
  words?: Print[];
}

/** The straight lines drawn on a page, as areas of no thickness. */
export interface Rules {
  across: Area[];
  down: Area[];
}

export const NO_RULES: Rules = { across: [], down: [] };

export function centre({ left, right }: Extent): number {
  return (left + right) / 2;
}

/** The height at which a strike would cross the text. */
export function waist({ y, size }: Pick<Print, 'y' | 'size'>): number {
  return y - size * 0.3;
}

/** Negative for a gap. */
export function overlap(a: Extent, b: Extent): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function extentOf(items: Extent[]): Extent {
  return {
    left: items.reduce((least, { left }) => Math.min(least, left), Infinity),
    right: items.reduce((most, { right }) => Math.max(most, right), -Infinity),
  };
}

export function holds(area: Area, print: Print): boolean {
  const [x, y] = [centre(print), waist(print)];
  return area.left < x && x < area.right && area.top < y && y < area.bottom;
}

export function encloses(outer: Area, inner: Area, slack = 0): boolean {
  const margins = [
    inner.left - outer.left,
    outer.right - inner.right,
    inner.top - outer.top,
    outer.bottom - inner.bottom,
  ];
  return margins.every((margin) => margin >= -slack);
}

/** NaN for no numbers. */
export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;
}

export function share<Item>(items: Item[], test: (item: Item, index: number) => unknown): number {
  return items.length === 0 ? 0 : mean(items.map((item, index) => (test(item, index) ? 1 : 0)));
}

/** Cuts a list wherever `startsAnew` holds of an item and the run before it. */
export function cutAt<Item>(items: Item[], startsAnew: (item: Item, run: Item[]) => unknown): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !startsAnew(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** From the top down, the prints on each baseline from left to right. */
export function byBaseline(prints: Print[]): Print[][] {
  return cutAt(
    prints.toSorted((a, b) => a.y - b.y),
    (print, line) => print.y !== line.at(-1)!.y && print.y - line[0]!.y > Math.min(print.size, line[0]!.size) * 0.35,
  ).map((line) => line.sort((a, b) => a.left - b.left));
}
