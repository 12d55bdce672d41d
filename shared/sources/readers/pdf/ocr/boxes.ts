import { range } from 'd3-array';
import { encloses, extentOf, share, type Area } from '../geometry.ts';
import type { Raster } from '../pdfium.ts';
import { blobsIn, isInk, levelStrokes, scaled } from './pixels.ts';

/** In sizes of the text. */
const SIDE = { least: 0.6, most: 2 };
/** A tick or cross is at least this much as wide as the inside of its box. A digit is narrower. */
const TICK_WIDTH = 0.55;

export interface InkedBox extends Area {
  isTicked: boolean;
  /** With a tick that runs out of it. */
  ink: Area;
}

/** The tick boxes in a picture: small squares of four straight sides, with clear paper around them. */
export function findBoxes(raster: Raster, size: number): InkedBox[] {
  const edges = levelStrokes(raster, size * SIDE.least, size * 0.25).filter(
    ({ left, right }) => right - left <= size * SIDE.most,
  );
  const boxes: InkedBox[] = [];
  // A tick may run into the top, so the bottom gives the width.
  for (const { left, right, bottom } of edges) {
    const side = right - left;
    const square = range(Math.round(side * 0.88), Math.round(side * 1.12) + 1)
      .map((height) => ({ left, right, top: bottom - height, bottom }))
      .findLast((area) => isOutlined(raster, area));
    if (!square || boxes.some((box) => encloses(box, square, 4))) continue;
    const marks = blobsIn(raster, scaled(square, 1, -Math.ceil(side * 0.2))).filter(
      (mark) => mark.bottom - mark.top > side * 0.15,
    );
    const marked = extentOf(marks);
    if (marks.length > 0 && marked.right - marked.left < side * 0.6 * TICK_WIDTH) continue;
    const whole = blobsIn(raster, scaled(square, 1, side)).find((blob) => encloses(blob, square, 2));
    // The square may be the inside of an O.
    if (marks.length === 0 && whole && !encloses(square, whole, 2)) continue;
    const ink = whole && whole.right - whole.left < side * 1.6 ? whole : square;
    boxes.push({ ...square, ink, isTicked: marks.length > 0 });
  }
  return boxes;
}

function isOutlined(raster: Raster, { left, right, top, bottom }: Area): boolean {
  const [xs, ys] = [range(left + 1, right - 1), range(top + 1, bottom - 1)];
  const along = (y: number, depth: number[]): number => share(xs, (x) => depth.some((d) => isInk(raster, x, y + d)));
  const down = (x: number, depth: number[]): number => share(ys, (y) => depth.some((d) => isInk(raster, x + d, y)));
  if (along(top, [0]) < 0.5) return false;
  const sides = [along(top, [0, 1]), down(left, [0, 1, 2]), down(right - 1, [0, -1, -2])];
  const around = [along(top, [-3]), along(bottom, [3]), down(left, [-4]), down(right, [3])];
  // The bowl of a letter has thick sides and round corners.
  const inset = Math.ceil((right - left) * 0.16);
  const within = [down(left, [inset]), down(right - 1, [-inset])];
  const corners = [left + 1, right - 2].flatMap((x) => [top + 1, bottom - 2].map((y) => isInk(raster, x, y)));
  if (corners.includes(false) || within.some((inked) => inked > 0.65)) return false;
  return sides.every((inked) => inked > 0.96) && around.every((inked) => inked < 0.35);
}
