import { figuresIn, withoutFigures } from './figures.ts';
import { endsInStop } from './line-breaks.ts';
import { countWords } from './words.ts';

/** Whether a sentence opens with a pronoun, and so cannot be quoted without the one before it. */
export function refersBack(sentence: string): boolean {
  return /^(?:\p{L}+, )?(?:its?|they|their|s?he|his|her|this(?! (?:report|study|paper|article|document|guide)\b)|these|that|those|such|both)\b|^[其它他她该这此]/iu.test(
    sentence,
  );
}

const TITLE_WORD = String.raw`\p{Lu}[\p{L}’'-]{0,30}`;
const RUN_IN = new RegExp(
  String.raw`^(?:[\d.]{1,12} )?${TITLE_WORD}(?:[ ,;/&]{1,3}(?:${TITLE_WORD}|of|and|to|for|the|or|on|by|with)){0,6}\.$`,
  'u',
);

/** Whether a sentence is only a title, as "2.7 Data Breaches." at the head of a clause is. */
export function isRunInTitle(sentence: string): boolean {
  return RUN_IN.test(sentence);
}

/** Whether a text only goes on with a sentence above it, as "b) has paid the fee," does. */
export function isClause(text: string): boolean {
  return /^[a-z]\) \p{Ll}|^\([一二三四五六七八九十]{1,3}\)|^\p{Ll}+ .*[,;]$/u.test(text);
}

/** "Published: 3 May 2026" only gives the date that the source is known by. */
export function isDateLine(text: string, date: string | undefined): boolean {
  if (!date || countWords(text) > 7 || countWords(withoutFigures(text)) > 2) return false;
  const stated = figuresIn(text).flatMap(({ dates = [] }) => dates);
  return stated.some(({ year, month, day }) => String([year, month, day]) === String(date.split('-').map(Number)));
}

/** Whether a sentence opens with a condition, and so tends to give an exception and not the rule. */
export function isConditional(sentence: string): boolean {
  return /^(?:if|unless|where|in case)\b/i.test(sentence);
}

/** After a long label only a figure or a date makes a field, since a headline has a colon too. */
const FIELD = /^(?:[\p{L} ]{1,24}(?:: |：)\S|[^:：]{1,60}(?:: |：)\D{0,10}\d)/u;

const CAPTION = /^(?:Table|Figure|Fig\.)[^:.]{0,4}: \D*$/;

/** Whether a text is a finished sentence or a field such as "Price: £4", and no caption, label or torn-off piece. */
export function isWhole(text: string): boolean {
  if (isTitle(text) || CAPTION.test(text)) return false;
  return FIELD.test(text) || (endsInStop(text) && !/^[“"(]?\p{Ll}+ |^[—–] \D*$/u.test(text));
}

/** Scrapers end a heading with a full stop. A list of names has more commas, and a disclaimer has only capitals. */
function isTitle(text: string): boolean {
  const words = text.match(/\p{L}[\p{L}’'-]*/gu) ?? [];
  const small = words.filter((word) => /^\p{Ll}/u.test(word));
  return (
    words.length >= 5 &&
    /^\D*\.$/.test(text) &&
    /\p{Lu}\p{Ll}/u.test(text) &&
    small.length <= words.length / 4 &&
    small.every((word) => word.length <= 4) &&
    text.split(/[,;]/).length <= words.length / 3
  );
}

export function advises(sentence: string): boolean {
  return /\b(?:should|ought|must|recommend|advis)/i.test(sentence);
}
