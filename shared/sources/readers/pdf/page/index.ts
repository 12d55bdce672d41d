import { sum } from '../../../../text/collections.ts';
import { holds, share, type Area, type Print, type Rules } from '../geometry.ts';
import { pdfium, type OpenPdf } from '../pdfium.ts';
import { readOverlay } from './annotations.ts';
import { readDrawings, rulesOf } from './drawings.ts';
import { readGlyphs } from './glyphs.ts';
import { visibleWords } from './hidden.ts';
import { onNearestBaseline, withTicks } from './ticks.ts';
import { drawnMinuses, markGlyphs, toWords } from './words.ts';

/** What a page shows, before any of it is put in order. */
export interface PageContent {
  words: Print[];
  rules: Rules;
  height: number;
  isOcr: boolean;
}

/** A scan may bear a stamp as text, and any amount of it in the margins at its head and foot. */
const MAX_STAMP_CHARACTERS = 150;
const MARGIN_SHARE = 0.1;
const MIN_SCAN_SHARE = 0.4;
/** A smaller picture is taken for a logo or an ornament. */
const MIN_FIGURE_SHARE = 0.08;
const MAX_UNREADABLE_SHARE = 0.3;
/** TeX's bitmap fonts name their letters as the dingbats are named, and converters map them so. */
const GARBLED = /\ufffd|[\u2700-\u27bf]{2}/;
const MIN_OUTLINED_LETTERS = 100;

interface TypedPage extends PageContent {
  /** Asks for OCR: of a picture that may show more than the text layer, or anew, as that is garbled. */
  needs?: 'more' | 'anew';
  /** It has a large picture that is no background to its text. */
  hasFigure: boolean;
}

export function readPage(pdf: OpenPdf, page: number, withLinks: boolean): TypedPage {
  const text = pdfium.FPDFText_LoadPage(page);
  try {
    return readLoaded(pdf, page, text, withLinks);
  } finally {
    pdfium.FPDFText_ClosePage(text);
  }
}

function readLoaded({ document, form }: OpenPdf, page: number, text: number, withLinks: boolean): TypedPage {
  const { glyphs, frame, split } = readGlyphs(page, text);
  const drawings = readDrawings(page, frame);
  const overlay = readOverlay(document, form, page, frame);
  const rules = rulesOf(drawings.shapes);
  const marked = markGlyphs(glyphs, split, rules.across, withLinks ? overlay : { ...overlay, links: [] });
  const visible = visibleWords(toWords(marked), drawings, page, frame);
  const isOcr = share(visible, ({ pen }) => pen.isInkless) > 0.5;
  const shown = isOcr ? visible : visible.filter(({ pen }) => !pen.isInkless);
  const words = [
    ...withTicks(shown, drawings.shapes, overlay.fields),
    ...drawnMinuses(shown, rules.across),
    ...overlay.typed,
  ].map((word) => (word.order === Infinity ? onNearestBaseline(word, shown) : word));

  const characters = sum(words.map((word) => word.text.length));
  const body = words.filter(({ y }) => Math.abs(y / frame.height - 0.5) < 0.5 - MARGIN_SHARE);
  const isStamp = (typed: Print[]): boolean => sum(typed.map((word) => word.text.length)) < MAX_STAMP_CHARACTERS;
  const shareOf = ({ left, right, top, bottom }: Area): number =>
    ((right - left) * (bottom - top)) / (frame.width * frame.height);
  const isPicture =
    sum(drawings.images.map(shareOf)) > (characters > 0 ? MIN_SCAN_SHARE : 0) ||
    drawings.shapes.filter(({ isCurved, isStroked }) => isCurved && !isStroked).length > MIN_OUTLINED_LETTERS;
  const isGarbled =
    characters > 20 &&
    sum(words.map((word) => (GARBLED.test(word.text) ? word.text.length : 0))) > characters * MAX_UNREADABLE_SHARE;
  return {
    words,
    rules,
    height: frame.height,
    isOcr,
    needs: isGarbled ? 'anew' : isPicture && !isOcr && isStamp(body) ? 'more' : undefined,
    hasFigure:
      !isOcr &&
      drawings.images.some((image) => shareOf(image) > MIN_FIGURE_SHARE && !body.some((word) => holds(image, word))),
  };
}
