import { best, groupBy, sum } from '../../../../text/collections.ts';
import { centre, cutAt, median, overlap, share, type Area, type Print } from '../geometry.ts';
import { UNREADABLE } from '../../../markdown/look.ts';
import { rulesAlong } from '../page/drawings.ts';
import type { PageContent } from '../page/index.ts';
import { pdfium, render } from '../pdfium.ts';
import { findBoxes } from './boxes.ts';
import { checkedFigure, partedAtGaps, withFiguresWhole } from './figures.ts';
import { overlooked } from './overlooked.ts';
import { erase, findStrokes, scaled, whiten } from './pixels.ts';
import { withBoxes } from './searchable.ts';
import { findStrikes, inkOf, isStruckThrough, type Strike } from './strikes.ts';
import { recognise, wordAreas, type OcrWord } from './tesseract.ts';

/** The height of a usual word, in pixels, at which Tesseract reads best. */
const WORD_PIXELS = 32;
const [SURVEY_PIXELS, MAX_PIXELS] = [4e6, 16e6];
const MAX_SKEW_DEGREES = 6;
const [SURE, LEGIBLE] = [0.8, 0.3];

/** Reads a page from its picture, unless that shows little more than the `known` words of its text layer. */
export function readScan(page: number, known: number): PageContent | 'illegible' | 'picture' {
  const area = pdfium.FPDF_GetPageWidthF(page) * pdfium.FPDF_GetPageHeightF(page);
  const scale = Math.sqrt(SURVEY_PIXELS / area);
  const survey = (turn: number): Area[] => wordAreas(whiten(render(page, scale, turn)));
  const areas = survey(0);
  if (areas.length <= known * 2) return 'picture';
  // Words are wider than they are tall. Which way up they are shows only in reading them.
  const turn = share(areas, ({ left, right, top, bottom }) => bottom - top > right - left) > 0.6 ? Math.PI / 2 : 0;
  const level = turn === 0 ? areas : survey(turn);
  const content = readTurned(page, turn, scale, level) ?? readTurned(page, turn + Math.PI, scale, level);
  return content ?? (isWriting(level) ? 'illegible' : 'picture');
}

/** A photograph has blobs of every size. */
function isWriting(areas: Area[]): boolean {
  const heights = areas.map(({ top, bottom }) => bottom - top);
  const usual = median(heights);
  return areas.length >= 10 && share(heights, (height) => Math.abs(height / usual - 1) < 0.4) > 0.7;
}

function readTurned(page: number, turn: number, surveyScale: number, areas: Area[]): PageContent | undefined {
  if (areas.length === 0) return undefined;
  const zoom = Math.min(
    WORD_PIXELS / median(areas.map(({ top, bottom }) => bottom - top)),
    Math.sqrt(MAX_PIXELS / SURVEY_PIXELS),
  );
  const [scale, angle] = [surveyScale * Math.max(zoom, 0.3), turn - skewOf(areas)];
  const raster = whiten(render(page, scale, angle));
  // Struck words come out garbled, and upset the lines around them.
  const strikes = findStrikes(raster, WORD_PIXELS);
  const long = strikes.filter(({ isSure }) => isSure);
  erase(
    raster,
    long.flatMap((strike) => inkOf(strike, WORD_PIXELS)),
  );
  const strokes = findStrokes(raster, WORD_PIXELS * 1.3);
  const boxes = findBoxes(raster, WORD_PIXELS);
  erase(
    raster,
    [...strokes, ...boxes.map(({ ink }) => ink)].map((area) => scaled(area, 1, 2)),
  );
  const found = recognise(raster, 'page');
  if (share(found, ({ confidence }) => confidence > SURE) < 0.5) return undefined;

  const size = median(found.map((word) => word.size));
  const parted = [...found, ...overlooked(found, raster, size)].flatMap((word) => partedAtGaps(word, raster));
  const erased = long.map((strike) => inPlaceOf(strike, size));
  const all = withFiguresWhole(acrossThePage([...parted, ...erased], size));
  // Ink stops short of a word's edges, in typewriting by far.
  const spaces = all
    .slice(1)
    .map((word, at) => word.left - all[at]!.right)
    .filter((gap) => gap > 0 && gap < size * 1.3);
  const margin = Math.max((median(spaces) - size * 0.28) / 2 || 0, 0);
  const textOf = (word: OcrWord): string =>
    /\d/.test(word.text)
      ? checkedFigure(word, all, raster).replace(/^[–—](?=\.?\d)/, '−')
      : word.confidence < LEGIBLE
        ? UNREADABLE
        : word.text;
  const texts = new Map(all.map((word) => [word, textOf(word)]));
  const struck = new Set(all.filter((word) => isStruckThrough({ ...word, y: word.baseline }, strikes)));
  const doubtful = all.filter((word) => /\d/.test(word.text) && texts.get(word) === UNREADABLE && !struck.has(word));
  const isNextTo = (word: OcrWord, others: OcrWord[], gap: number): boolean =>
    others.some((other) => Math.abs(other.baseline - word.baseline) < size / 2 && overlap(other, word) > -size * gap);
  // Digits next to a doubtful figure, or hard against struck ones, may be the rest of it.
  const isPiece = (word: OcrWord): boolean =>
    (/^[\d.,%)]+$/.test(word.text) && isNextTo(word, doubtful, 0.6)) ||
    (/\d/.test(word.text) && isNextTo(word, erased, 0.15));
  const isSpeck = ({ top, bottom, left, right }: OcrWord): boolean => Math.max(bottom - top, right - left) < size * 0.2;
  let order = 0;
  const words = all
    .filter((word) => !isSpeck(word))
    .map((word): Print => {
      order += word.text.length + 1;
      // A line's size is measured roughly, and would make headings of some.
      const own = (Math.abs(Math.log(word.size / size)) < 0.33 ? size : word.size) / scale / 0.93;
      return {
        text: isPiece(word) || struck.has(word) ? UNREADABLE : texts.get(word)!,
        left: (word.left - margin) / scale,
        right: (word.right + margin) / scale,
        y: word.baseline / scale,
        size: own,
        order: order - word.text.length,
        isSpaced: true,
        isStruck: struck.has(word),
      };
    });
  return {
    words: withBoxes(words, boxes, scale),
    rules: rulesAlong(strokes.map((stroke) => scaled(spine(stroke), 1 / scale))),
    height: raster.height / scale,
    isOcr: true,
  };
}

/** Keeps the place of struck words, so that the line does not fall apart into columns. */
function inPlaceOf({ left, right, points }: Strike, size: number): OcrWord {
  const baseline = median(points.map(([, y]) => y)) + size * 0.3;
  return { text: UNREADABLE, confidence: 1, left, right, top: baseline - size * 0.7, bottom: baseline, baseline, size };
}

/** Tesseract's own order takes a table's columns for columns of text, so it is no evidence of which they are. */
function acrossThePage(words: OcrWord[], size: number): OcrWord[] {
  const downwards = words.toSorted((a, b) => a.baseline - b.baseline);
  return cutAt(downwards, (word, [first]) => word.baseline - first!.baseline > size / 3)
    .filter((line) => line.some(({ text, confidence }) => confidence > LEGIBLE && /[\p{L}\d]/u.test(text)))
    .flatMap((line) => line.sort((a, b) => a.left - b.left));
}

function spine(stroke: Area): Area {
  const [x, y] = [centre(stroke), (stroke.top + stroke.bottom) / 2];
  return stroke.right - stroke.left > stroke.bottom - stroke.top
    ? { ...stroke, top: y, bottom: y }
    : { ...stroke, left: x, right: x };
}

/** The slant, clockwise in radians, along which the words' feet line up best. */
function skewOf(words: Area[]): number {
  const angles = Array.from(
    { length: MAX_SKEW_DEGREES * 40 + 1 },
    (_, step) => ((step % 2 ? -1 : 1) * Math.ceil(step / 2) * Math.PI) / 3600,
  );
  return best(angles, (angle) =>
    sum(
      [0, 0.5].flatMap((shift) =>
        [
          ...groupBy(words, (word) => Math.floor((word.bottom - centre(word) * Math.tan(angle)) / 3 + shift)).values(),
        ].map(({ length }) => length ** 2),
      ),
    ),
  )!;
}
