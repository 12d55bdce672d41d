import { median, type Area } from '../geometry.ts';
import { areaAround } from '../page/frame.ts';
import type { Raster } from '../pdfium.ts';

const DARK = 170;
/** At least this much of a tile is paper. */
const PAPER_SHARE = 0.4;
const MIN_PAPER = 130;
const TILE = 96;
const WHITE = 0xffffffff;
const FAINT = 215;
/** Greys are darkened, or hairlines such as a comma's tail would be lost. */
const TONES = Uint32Array.from({ length: 256 }, (_, grey) => opaque(255 * (grey / 255) ** 1.6));

function pixels({ data }: Raster): Uint32Array {
  return new Uint32Array(data.buffer);
}

function within({ width, height }: Raster, { left, right, top, bottom }: Area): Area {
  const [x, y] = [width, height].map((limit) => (value: number) => Math.min(Math.max(Math.round(value), 0), limit));
  return { left: x!(left), right: x!(right), top: y!(top), bottom: y!(bottom) };
}

export function scaled({ left, right, top, bottom }: Area, by: number, margin = 0): Area {
  return { left: left * by - margin, right: right * by + margin, top: top * by - margin, bottom: bottom * by + margin };
}

/** Turns a picture grey, and its paper white however that is shaded, lit or speckled. A dark screen is inverted. */
export function whiten(raster: Raster): Raster {
  const { data, width, height } = raster;
  const all = pixels(raster);
  const lightAt = (at: number): number => (data[at * 4]! + 2 * data[at * 4 + 1]! + data[at * 4 + 2]!) >> 2;
  const sample = Array.from({ length: 1000 }, (_, at) =>
    lightAt(Math.floor(((at * 0.618) % 1) * all.length + at) % all.length),
  );
  const flip = median(sample) < MIN_PAPER ? 255 : 0;
  const greyAt = (at: number): number => lightAt(at) ^ flip;
  const counts = new Uint16Array(256);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const [right, bottom] = [Math.min(left + TILE, width), Math.min(top + TILE, height)];
      counts.fill(0);
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) counts[greyAt(y * width + x)]!++;
      let paper = 255;
      const share = (right - left) * (bottom - top) * PAPER_SHARE;
      for (let lighter = counts[paper]!; lighter < share; lighter += counts[paper]!) paper--;
      const gain = 255 / (Math.max(paper, MIN_PAPER) * 0.9);
      for (let y = top; y < bottom; y++) {
        for (let at = y * width + left; at < y * width + right; at++)
          all[at] = TONES[Math.min(255, greyAt(at) * gain) | 0]!;
      }
    }
  }
  return raster;
}

function opaque(grey: number): number {
  return 0xff000000 | ((grey | 0) * 0x010101);
}

export function erase(raster: Raster, areas: Area[]): void {
  const all = pixels(raster);
  for (const { left, right, top, bottom } of areas.map((area) => within(raster, area))) {
    for (let y = top; y < bottom; y++) all.fill(WHITE, y * raster.width + left, y * raster.width + right);
  }
}

/** A part of a grey picture, stretched sideways, with a white margin. */
export function crop(raster: Raster, area: Area, stretch: number, margin: number): Raster {
  const { left, right, top, bottom } = within(raster, area);
  const across = Math.floor((right - left - 1) * stretch);
  const [width, height] = [across + margin * 2, bottom - top + margin * 2];
  const part = { data: new Uint8Array(width * height * 4).fill(255), width, height };
  const to = pixels(part);
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < across; x++) {
      const [from, weight] = [(y * raster.width + left + Math.floor(x / stretch)) * 4, (x / stretch) % 1];
      to[(y - top + margin) * width + margin + x] = opaque(
        raster.data[from]! * (1 - weight) + raster.data[from + 4]! * weight,
      );
    }
  }
  return part;
}

/** The straight strokes that are longer than any letter's, and thin. `size` is the text's, in pixels. */
export function findStrokes(raster: Raster, size: number): Area[] {
  const across = levelStrokes(raster, size * 2.2, size * 0.4);
  const down = thinRuns(raster.height, raster.width, size * 1.7, size * 0.4, (y, x) => isInk(raster, x, y));
  return [
    ...across,
    ...down.map(({ left, right, top, bottom }) => ({ left: top, right: bottom, top: left, bottom: right })),
  ];
}

export function levelStrokes(raster: Raster, least: number, thickest: number): Area[] {
  return thinRuns(raster.width, raster.height, least, thickest, (x, y) => isInk(raster, x, y));
}

export function isInk({ data, width }: Raster, x: number, y: number): boolean {
  return data[(y * width + x) * 4 + 1]! < DARK;
}

function thinRuns(
  length: number,
  rows: number,
  least: number,
  thickest: number,
  isDark: (along: number, row: number) => boolean,
): Area[] {
  const strokes: Area[] = [];
  let open: Area[] = [];
  for (let row = 0; row < rows; row++) {
    open = open.filter(({ bottom }) => bottom >= row);
    for (let at = 0; at < length; at += least >> 1) {
      if (!isDark(at, row)) continue;
      let left = at;
      while (left > 0 && isDark(left - 1, row)) left--;
      while (at < length && isDark(at, row)) at++;
      if (at - left < least) continue;
      const above = open.find((stroke) => stroke.left < at && stroke.right > left);
      if (above)
        Object.assign(above, { left: Math.min(above.left, left), right: Math.max(above.right, at), bottom: row + 1 });
      else open.push(strokes[strokes.push({ left, right: at, top: row, bottom: row + 1 }) - 1]!);
    }
  }
  return strokes.filter(({ top, bottom }) => bottom - top < thickest);
}

/** The bounds of each connected patch of ink in an area. */
export function blobsIn(raster: Raster, area: Area): Area[] {
  const { left, right, top, bottom } = within(raster, area);
  const ink = new Set<number>();
  for (let y = top; y < bottom; y++) {
    for (let at = y * raster.width + left; at < y * raster.width + right; at++)
      if (raster.data[at * 4]! < FAINT) ink.add(at);
  }
  const steps = [-raster.width, 0, raster.width].flatMap((row) => [row - 1, row, row + 1]);
  const blobs: Area[] = [];
  for (const start of ink) {
    const patch = [start];
    ink.delete(start);
    for (const at of patch) for (const step of steps) if (ink.delete(at + step)) patch.push(at + step);
    const bounds = areaAround(patch.map((at) => [at % raster.width, Math.floor(at / raster.width)]));
    blobs.push({ ...bounds, right: bounds.right + 1, bottom: bounds.bottom + 1 });
  }
  return blobs;
}
