import { range } from 'd3-array';
import { mean, unique } from '../../../../text/collections.ts';
import { median, overlap, share, type Area, type Extent, type Print, waist } from '../geometry.ts';
import type { Point } from '../page/frame.ts';
import type { Raster } from '../pdfium.ts';
import { isInk } from './pixels.ts';

/** In heights of a word. Letters that run together, such as "44", make lines as long as `least`, but not as `sure`. */
const LENGTH = { least: 0.9, sure: 2.6 };
const THICKEST = 0.25;
/** A hand-drawn line may rise or fall by a pixel in so many. */
const STEP = 4;
/** The share of a strike's length along which letters stand out from it, on either side. */
const CROSSED = 0.05;
/** How much of the ink on one side of it the other must have. Only a few tails reach below an underline. */
const BALANCE = 0.3;
const BARRED_LETTERS = /[4AEFHTeft+][4AEFHTeft+,.]+/g;

/** A ruled or hand-drawn line through text. */
export interface Strike extends Extent {
  points: Point[];
  isSure: boolean;
}

/** Underlines and a table's rules have letters on one side at most, and a dash has none. */
export function findStrikes(raster: Raster, size: number): Strike[] {
  const strikes: Strike[] = [];
  const traced = new Set<number>();
  const cellOf = ([x, y]: Point): number => (y >> 2) * raster.width + x;
  for (const seed of thinPlaces(raster, size)) {
    if (traced.has(cellOf(seed))) continue;
    const points = [...follow(raster, seed, -1).reverse(), seed, ...follow(raster, seed, 1)];
    if (points.length < size * LENGTH.least) continue;
    for (const [x, y] of points) for (const near of [-2, 2]) traced.add(cellOf([x, y + near]));
    if (!crossesLetters(raster, points, size)) continue;
    strikes.push({
      points,
      left: points[0]![0],
      right: points.at(-1)![0],
      isSure: points.length >= size * LENGTH.sure,
    });
  }
  // One line may have been traced from several places.
  return strikes
    .sort((a, b) => b.points.length - a.points.length)
    .filter((strike, at) => !strikes.slice(0, at).some((longer) => runsAlong(strike, longer, size)));
}

function runsAlong({ points }: Strike, other: Strike, size: number): boolean {
  return [points[0]!, points.at(-1)!].every(([x, y]) => {
    const nearest = other.points[Math.min(Math.max(x - other.left, 0), other.points.length - 1)]!;
    return Math.hypot(nearest[0] - x, nearest[1] - y) < size / 2;
  });
}

/** The strike with the letters under it, in pieces that follow its slope. */
export function inkOf({ points }: Strike, size: number): Area[] {
  return points.map(([x, y]) => ({ left: x - 3, right: x + 4, top: y - size * 0.75, bottom: y + size * 0.7 }));
}

/** Whether one of the strikes, which are in pixels, runs through most of a word. */
export function isStruckThrough(word: Omit<Print, 'order'>, strikes: Strike[], scale = 1): boolean {
  const [left, right] = [word.left * scale, word.right * scale];
  const barred = Math.max(0, ...(word.text.match(BARRED_LETTERS) ?? []).map(({ length }) => length)) / word.text.length;
  return strikes.some((strike) => {
    const covered = overlap(strike, { left, right }) / (right - left);
    return (
      covered > Math.max(0.6, strike.isSure ? 0 : barred + 0.25) &&
      strike.points.some(([x, y]) => x > left && x < right && Math.abs(y / scale - waist(word)) < word.size * 0.25)
    );
  });
}

/** In columns across the picture, the middle of each thin run of ink. */
function* thinPlaces(raster: Raster, size: number): Generator<Point> {
  for (let x = 0; x < raster.width; x += Math.ceil(size / 5)) {
    for (let y = 0; y < raster.height; y++) {
      const top = y;
      while (y < raster.height && isInk(raster, x, y)) y++;
      if (y > top && y - top < size * THICKEST) yield [x, (top + y) >> 1];
    }
  }
}

/** The unbroken and nearly level line of ink that leads on from a point. */
function follow(raster: Raster, [from, y]: Point, step: number): Point[] {
  const points: Point[] = [];
  let rows = [y];
  for (let x = from + step; x >= 0 && x < raster.width; x += step) {
    const reached = x % STEP === 0 ? unique(rows.flatMap((row) => [row - 1, row, row + 1])) : rows;
    rows = reached.filter((row) => isInk(raster, x, row));
    if (rows.length === 0) break;
    points.push([x, median(rows)]);
  }
  return points;
}

function crossesLetters(raster: Raster, points: Point[], size: number): boolean {
  const depth = ([x, y]: Point, step: number): number =>
    range(1, size).find((far) => !isInk(raster, x, y + far * step)) ?? size;
  // Its ends may touch the letters next to it.
  const middle = points.slice(points.length * 0.15, points.length * 0.85);
  const depths = middle.map((point) => [depth(point, -1), depth(point, 1)] as const);
  const bare = depths.map(([up, down]) => up + down - 1).filter((thickness) => thickness < size * THICKEST);
  if (bare.length < middle.length * 0.15) return false;
  const beyond = mean(bare) / 2 + size * 0.14;
  if ([0, 1].some((side) => share(depths, (both) => both[side]! > beyond) < CROSSED)) return false;
  const band = range(Math.ceil(mean(bare) / 2) + 2, size * 0.45);
  const ink = [-1, 1].map((step) =>
    mean(band.map((far) => share(middle, ([x, y]) => isInk(raster, x, y + far * step)))),
  );
  return Math.min(...ink) >= Math.max(...ink) * BALANCE;
}
