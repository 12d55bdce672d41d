import { best, groupBy, sum } from '../../../../text/collections.ts';
import { cutAt, extentOf, overlap, type Area } from '../geometry.ts';
import { UNREADABLE } from '../../../markdown/look.ts';
import { areaAround, type Point } from '../page/frame.ts';
import type { Raster } from '../pdfium.ts';
import { blobsIn, crop } from './pixels.ts';
import { separatorsSeen, withSeparators } from './separators.ts';
import { recognise, type OcrWord } from './tesseract.ts';

type OcrText = Pick<OcrWord, 'text' | 'confidence'>;

const STRETCHES = [1.2, 1, 1.45, 0.85, 1.1];
/** In ems. */
const MAX_GAP_IN_WORD = 0.5;
const CERTAIN = 0.9;
/** The confidence that readings which agree must add up to, and how many times that of all others it must be. */
const [MIN_SUPPORT, MIN_ODDS] = [1.8, 3];

/** Tesseract may cut a figure in two at its point, or beside a narrow digit. */
export function withFiguresWhole(words: OcrWord[]): OcrWord[] {
  const runs = cutAt(words, (word, run) => {
    const last = run.at(-1)!;
    const [seam, gap] = [`${last.text.slice(-2)} ${word.text.slice(0, 2)}`, (word.left - last.right) / word.size];
    const limit = /\d [.,](?:\d|$)|(?:^|\d)\. \d/.test(seam)
      ? 0.9
      : /\d %/.test(seam)
        ? 0.9
        : /\d,? \d/.test(seam)
          ? 0.2
          : -Infinity;
    return gap > limit || word.left < last.left || Math.abs(word.baseline - last.baseline) > word.size / 3;
  });
  return runs.map((run) => ({
    ...run[0]!,
    ...areaAround(
      run.flatMap(({ left, top, right, bottom }): Point[] => [
        [left, top],
        [right, bottom],
      ]),
    ),
    text: run.map(({ text }) => text).join(''),
    confidence: run.length > 1 ? 0 : run[0]!.confidence,
  }));
}

/** Tesseract may run the lone digits of neighbouring cells together. They part at a gap that no word has in it. */
export function partedAtGaps(word: OcrWord, raster: Raster): OcrWord[] {
  if (!/\d/.test(word.text)) return [word];
  const blobs = blobsIn(raster, word).sort((a, b) => a.left - b.left);
  const parts = cutAt(blobs, (blob, run) => blob.left - extentOf(run).right > word.size * MAX_GAP_IN_WORD);
  return parts.length < 2 ? [word] : parts.map((part) => ({ ...word, ...extentOf(part), text: '0', confidence: 0 }));
}

/** Reads a word with a digit again, alone and stretched, until the readings settle. If they do not, it is unreadable. */
export function checkedFigure(word: OcrWord, words: OcrWord[], raster: Raster): string {
  const area = roomAround(word, words);
  // Nothing tells a nought from the capital that it looks like.
  if (/^0[a-z]{2}/.test(word.text)) return UNREADABLE;
  if (hasRaisedDigit(word, raster)) return UNREADABLE;
  const seen = separatorsSeen(raster, {
    ...area,
    left: word.left - 1,
    right: word.right + 1,
    bottom: Math.max(area.bottom, word.baseline + word.size * 0.25),
  });
  const first = { ...word, text: withSeparators(word.text, seen) };
  const readings: OcrText[] = [first];
  for (const stretch of STRETCHES) {
    const found = recognise(crop(raster, area, stretch, Math.round(word.size / 3)), 'line');
    readings.push({
      text: withSeparators(
        found
          .map(({ text }) => text)
          .join(' ')
          .replace(/(?<!\d|\d[.,]) | (?!\d)/g, ''),
        seen,
      ),
      confidence: Math.min(...found.map(({ confidence }) => confidence), found.length),
    });
    if (
      readings.every((reading) => reading.confidence > CERTAIN && reading.text && figureIn(reading) === figureIn(first))
    )
      return first.text;
  }
  const support = (group: OcrText[]): number => sum(group.map(({ confidence }) => confidence));
  const agreeing = best(groupBy(readings, figureIn).values(), support)!;
  const rivals = readings.filter((reading) => !agreeing.includes(reading) && figureIn(reading));
  const isSettled =
    /^\S+$/.test(figureIn(agreeing[0]!)) &&
    support(agreeing) >= Math.max(MIN_SUPPORT, support(rivals) * MIN_ODDS) &&
    rivals.every(({ confidence }) => confidence < CERTAIN);
  return isSettled ? best(agreeing, ({ confidence }) => confidence)!.text : UNREADABLE;
}

/** An exponent or a note's mark would be read as one more digit of the figure, or as a sign. */
function hasRaisedDigit(word: OcrWord, raster: Raster): boolean {
  const { text, baseline, size } = word;
  if (/%|^\D*\p{L}\W*\d\W*$/u.test(text)) return false;
  return blobsIn(raster, word).some(
    ({ left, right, top, bottom }) =>
      baseline - bottom > size * 0.2 && bottom - top > Math.max(size * 0.34, (right - left) * 1.15),
  );
}

/** What gives a word its value: its digits, what lies between them, and its signs. */
function figureIn({ text }: OcrText): string {
  const figure = /[\p{Sc}<>=~–—-]*\.?\d(?:.*\d)?(?:%|[a-z]{1,2}(?![a-z]))?/iu.exec(text)?.[0] ?? '';
  return figure.replace(/[–—]/g, '-') + (figure && /^[([{].*[)\]}]\W?$/.test(text) ? '()' : '');
}

/** The word with the room for a sign that was overlooked, as far as its neighbours allow. */
function roomAround(word: OcrWord, words: OcrWord[]): Area {
  const { size } = word;
  const isTall = word.bottom - word.top > size * 1.25;
  const [top, bottom] = isTall ? [word.baseline - size * 0.85, word.baseline + size * 0.25] : [word.top, word.bottom];
  const area = {
    left: word.left - size * 0.8,
    right: word.right + size * 0.4,
    top: top - size * 0.1,
    bottom: bottom + size * 0.1,
  };
  for (const other of words) {
    if (other === word || Math.abs(other.baseline - word.baseline) > size / 2 || overlap(other, area) < 0) continue;
    if (other.left < word.left) area.left = Math.min(word.left - 2, Math.max(area.left, other.right + size * 0.08));
    else area.right = Math.max(word.right + 2, Math.min(area.right, other.left - size * 0.08));
  }
  return area;
}
