import { holds, median, waist, type Print } from '../geometry.ts';
import type { PageContent } from '../page/index.ts';
import { onNearestBaseline, tickBox } from '../page/ticks.ts';
import { pdfium, render } from '../pdfium.ts';
import { findBoxes, type InkedBox } from './boxes.ts';
import { scaled, whiten } from './pixels.ts';
import { findStrikes, isStruckThrough } from './strikes.ts';

/** The size of the text in pixels, and the most pixels to a point. */
const [TEXT_PIXELS, MAX_SCALE] = [36, 4];
/** In ems. */
const WORD_HEIGHT = 0.85;
/** Their own bars and squares would pass for strikes and boxes. */
const OTHER_SCRIPTS = /[^\P{L}\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Common}]{2}/u;
const MAX_PIXELS = 8e6;

/** Another program's OCR says nothing of strikes and ticks, so they are looked for in the picture behind its text. */
export function withInkedMarks(page: number, content: PageContent): PageContent {
  const [width, height] = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
  if (content.words.some(({ text }) => OTHER_SCRIPTS.test(text))) return content;
  // Text that had to be turned upright no longer lies where the picture has it.
  if (Math.abs(height - content.height) > 1) return content;
  const size = median(content.words.map((word) => word.size));
  const scale = Math.min(TEXT_PIXELS / size, MAX_SCALE, Math.sqrt(MAX_PIXELS / (width * height)));
  const raster = whiten(render(page, scale, 0));
  const pixels = size * scale * WORD_HEIGHT;
  const strikes = findStrikes(raster, pixels);
  const words = content.words.map((word) =>
    isStruckThrough(word, strikes, scale) ? { ...word, isStruck: true } : word,
  );
  return { ...content, words: withBoxes(words, findBoxes(raster, pixels), scale) };
}

/** Puts each box that has words beside it in the place of whatever it was read as. */
export function withBoxes(words: Print[], boxes: InkedBox[], scale: number): Print[] {
  const areas = boxes.map((box) => ({ ...scaled(box, 1 / scale), isTicked: box.isTicked }));
  const rest = words.filter((word) => word.text.length > 3 || !areas.some((area) => holds(area, word)));
  const signs = areas.flatMap((area) => {
    const isLabelled = rest.some((word) => Math.abs(waist(word) * 2 - area.top - area.bottom) < word.size);
    return isLabelled ? onNearestBaseline(tickBox(area, area.isTicked), rest) : [];
  });
  return [...rest, ...signs];
}
