import { max, min } from 'd3-array';
import { sum } from '../../../../text/collections.ts';
import { hasCjk } from '../../../../text/words.ts';
import { centre, cutAt, median, type Area, type Print } from '../geometry.ts';
import type { PageContent } from '../page/index.ts';

/** In ems. Punctuation sits in a corner of its square. */
const [MAX_SIDESTEP, MAX_STEP] = [0.7, 1.8];
const LEAST_STACKED = 4;
/** A reading beside a character is about half its size. */
const READING_SIZE = 0.65;
const PHONETIC = /^[\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Bopomofo}]+$/u;
const VERTICAL_FORMS = /[\ufe10-\ufe19\ufe30-\ufe48]/g;

/** Lays the columns of a page of vertical Chinese or Japanese out as lines, the rightmost first. */
export function withColumnsAsLines(content: PageContent): PageContent {
  const { words, rules, height } = content;
  const runs = cutAt(words, (word, run) => !liesUnder(word, run.at(-1)!));
  const isStacked = (run: Print[]): boolean =>
    run.filter(({ text }) => text.length === 1 && hasCjk(text)).length >= LEAST_STACKED;
  const stacked = runs.filter(isStacked).flat();
  const lengthOf = (all: Print[]): number => sum(all.map(({ text }) => text.length));
  // On any other page, a stack is the label of a table's row.
  if (lengthOf(stacked) * 2 <= lengthOf(words)) return content;

  const size = median(stacked.map((word) => word.size));
  const [top, bottom] = [min(stacked, ({ y }) => y)! - size, max(stacked, ({ y }) => y)!];
  const isColumn = (run: Print[]): boolean =>
    isStacked(run) || run.every(({ text, y, isTurned }) => y > top && y <= bottom && (isTurned || text.length === 1));
  const isReading = (word: Print): boolean => word.size < size * READING_SIZE && PHONETIC.test(word.text);
  const columns = runs.filter((run) => isColumn(run) && !run.every(isReading));
  const middles = columns.map((run) => median(run.map(centre)));
  const lines = columns.map((run, at) => lineOf(run, top + size + max(middles)! - middles[at]!));

  // Text that does run across the page, such as a table or the page's number, makes room.
  const room = max(middles)! - min(middles)! + size * 4;
  const lowered = (y: number): number => (y > top ? y + room : y);
  const lower = (rule: Area): Area => ({ ...rule, top: lowered(rule.top), bottom: lowered(rule.bottom) });
  const across = runs.flatMap((run) => (isColumn(run) ? [] : run.map((word) => ({ ...word, y: lowered(word.y) }))));
  return {
    ...content,
    words: [...lines, ...across],
    rules: { across: rules.across.map(lower), down: rules.down.map(lower) },
    height: height + room,
  };
}

/** Words in Latin letters lie on their sides, and take more of the column. */
function liesUnder(word: Print, last: Print): boolean {
  const reach = MAX_STEP + sum([word, last].map(({ text, isTurned }) => (isTurned ? text.length * 0.6 : 0)));
  const step = (word.y - last.y) / last.size;
  return Math.abs(centre(word) - centre(last)) < last.size * MAX_SIDESTEP && step > 0.1 && step < reach;
}

function lineOf(column: Print[], y: number): Print {
  const [first, last] = [column[0]!, column.at(-1)!];
  const text = column
    .map((word) => word.text.replace(VERTICAL_FORMS, (form) => (form === '︐' ? '，' : form.normalize('NFKC'))))
    .join('');
  const size = median(column.map((word) => word.size));
  return { text, left: first.y - size, right: last.y, y, size, order: first.order, isBold: first.isBold };
}
