import { readBound } from './bounds.ts';
import { type Numeral, readDigits } from './numerals.ts';
import { before, matchAt } from './patterns.ts';
import { type Amount, amountKey, type Quantity, tidy } from './quantity.ts';
import { currencyBefore, dimensionOf, isCurrency, readScale, readUnit } from './units.ts';

/** A number as it is read, with the scale that the other end of a range may share. */
export interface Scaled extends Quantity {
  scale: number;
}

const MINUS = /(?:^|[^\dA-Za-z%\s\uFFFC)\]-]|(?<![\d%\uFFFC]) |\n)-$|\b(?:minus|negative) $|(?<![胜\d])负$|零下$/;
const ORDINAL_ENDING = /(?:st|nd|rd|th)\b/y;
const AND_MORE = /[多余]/y;
const FILLER = / (?:more|full|whole|consecutive|straight|business|working|calendar|additional|extra)(?= )/y;
const NOUN = /[ -]([A-Za-z]{3,24})|([个家名位人次项件种台辆条例款场支所座只篇份张])/y;
const NOT_A_NOUN =
  /^(?:and|are|was|were|for|from|per|out|with|while|when|which|that|but|the|than|versus|compared|respectively|has|had|have|after|before|across|against|over|under|since|during|until|last|this|each|overall|because|whereas)$/;
/** What a sign or a word can also mean. */
const HOMONYMS: [written: RegExp, scale: number, unit: string | undefined][] = [
  [/\d ?m$/, 1e6, undefined],
  [/\d ?m$/, 1, 'min'],
  [/pounds?$/, 1, 'GBP'],
  [/^¥/, 1, 'JPY'],
];

export function amountOf(value: number, step: number, unit: string | undefined): Amount & { key: string } {
  const amount = { value: tidy(value), step, unit };
  return { ...amount, key: amountKey(amount) };
}

/** Reads the scale after a numeral, and the smaller parts that Chinese lets follow it: 1亿2000万. */
function withScale(text: string, numeral: Numeral, isMoney: boolean): Numeral & { scale: number } {
  const unit = readUnit(text, numeral.end);
  if (isMoney && (unit?.meaning === 'm' || unit?.meaning === 'mm') && /m/.test(text.charAt(unit.end - 1))) {
    return { value: numeral.value * 1e6, step: numeral.step * 1e6, scale: 1e6, end: unit.end };
  }
  const scale = readScale(text, numeral.end);
  if (!scale || (unit && unit.end >= scale.end)) return { ...numeral, scale: 1 };
  const read = {
    value: numeral.value * scale.meaning,
    step: numeral.step * scale.meaning,
    scale: scale.meaning,
    end: scale.end,
  };
  const rest = /[万亿]/.test(text.charAt(scale.end - 1)) ? readDigits(text, scale.end) : undefined;
  const restScale = rest && readScale(text, rest.end);
  if (!rest || !restScale || rest.value * restScale.meaning >= scale.meaning) return read;
  return {
    ...read,
    value: read.value + rest.value * restScale.meaning,
    step: rest.step * restScale.meaning,
    end: restScale.end,
  };
}

function nounAt(text: string, at: number): string | undefined {
  const [, word, classifier] = matchAt(NOUN, text, at) ?? [];
  return word && !NOT_A_NOUN.test(word) ? word.toLowerCase().replace(/s$/, '') : classifier;
}

/** Reads all that surrounds a numeral at `at`: sign, currency, scale, unit and hedge. */
export function readAmount(text: string, at: number, numeral: Numeral): Scaled {
  let start = at;
  const takeMinus = (): boolean => {
    const [sign] = MINUS.exec(before(text, start, 12)) ?? [];
    if (sign) start -= sign.endsWith('-') ? 1 : sign.length;
    return sign !== undefined;
  };
  let isNegative = takeMinus();
  const currency = currencyBefore(before(text, start, 12));
  if (currency) {
    start -= currency.length;
    isNegative ||= takeMinus();
  }

  let isMore = false;
  const pastMore = (offset: number): number => {
    if (!matchAt(AND_MORE, text, offset)) return offset;
    isMore = true;
    return offset + 1;
  };
  const { value, step, scale, ...read } = withScale(
    text,
    { ...numeral, end: pastMore(numeral.end) },
    currency !== undefined,
  );
  let end = pastMore(read.end);
  let unit = currency?.unit;
  if (matchAt(ORDINAL_ENDING, text, end)) end += 2;
  else {
    const after = readUnit(text, end + (matchAt(FILLER, text, end)?.[0].length ?? 0));
    // "3 x 4" is a product, and "$5 a day" stays in dollars.
    const isProduct = after?.meaning === 'x' && /^ ?\d/.test(text.slice(after.end, after.end + 2));
    if (after && !isProduct && (!currency || isCurrency(after.meaning))) [unit, end] = [after.meaning, after.end];
  }

  const signed = isNegative && value !== 0 ? -value : value;
  const written = text.slice(start, end);
  let bound = isMore ? 'above' : readBound(text, { start, end });
  // "Over five years" is as often a duration as a comparison.
  if (bound === 'above' && /^(?:time|calendar)$/.test(dimensionOf(unit) ?? '') && /over $/i.test(before(text, start)))
    bound = 'atLeast';
  const alternatives = HOMONYMS.filter(([pattern]) => pattern.test(written) && !(currency && /m$/.test(written))).map(
    ([, factor, other]) => amountOf(signed * factor, step * factor, other),
  );
  const noun = unit ? undefined : nounAt(text, end);
  return {
    start,
    end,
    text: written,
    kind: 'number',
    ...amountOf(signed, step, unit),
    scale,
    bound,
    noun,
    alternatives,
  };
}

const RANGE_JOINT = /^ ?(?:[-–—~至到]|--|to|-to-) ?$/;
const LIST_JOINT = /^(?:,? (?:and|or|vs\.?|versus) |, |[、和或/]| ?± ?)$/;

/** Gives a range's or a list's first number the scale and unit that only the next one states: "10-15%". */
export function shareUnits(text: string, first: Scaled, next: Scaled): void {
  const joint = next.start - first.end > 8 ? '' : text.slice(first.end, next.start);
  const isRange = RANGE_JOINT.test(joint) || (joint === ' and ' && /between $/i.test(before(text, first.start)));
  if (!isRange && !LIST_JOINT.test(joint)) return;
  if (isRange && isCurrency(first.unit) && !next.unit && !next.noun)
    Object.assign(next, amountOf(next.value, next.step, first.unit));
  if (first.unit && first.unit !== next.unit) return;
  // "500 to 2 million" starts at 500, and "2 to 5 million" at two million.
  const scale =
    first.scale === 1 && Math.abs(first.value) * next.scale <= Math.abs(next.value) * (isRange ? 10 : 100)
      ? next.scale
      : 1;
  const shared = amountOf(first.value * scale, first.step * scale, next.unit);
  first.noun ??= isRange ? next.noun : undefined;
  if (isRange) Object.assign(first, shared, { scale: first.scale * scale });
  else first.alternatives?.push(shared);
}
