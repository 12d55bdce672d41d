import { readBound } from './bounds.ts';
import { type Numeral, readDigits } from './numerals.ts';
import { before, matchAt } from './patterns.ts';
import { type Amount, amountOf, type Quantity } from './quantity.ts';
import { currencyBefore, isCurrency, readScale, readUnit } from './units.ts';

/** A hyphen is a minus unless it follows a word or a number, as in "10-15" and "10% -15%". */
const MINUS =
  /(?<![\dA-Za-z%\uFFFC)\]-]|[\d%\uFFFC] |[万亿元年])-$|\b(?:minus|negative) $|(?<=^|[为是至到达\s:，,(])负$|零下$/;
const ORDINAL_ENDING = /(?:st|nd|rd|th)\b/y;
const AND_MORE = /[多余]/y;
const FILLER = / (?:more|full|whole|consecutive|straight|business|working|calendar|additional|extra)(?= )/y;
const PRODUCT = / ?[x×] ?\d/iy;
const NOUN = /[ -]([A-Za-z]{3,24})|([个家名位人次项件种台辆条例款场支所座只篇份张])/y;
const NOT_A_NOUN = new Set(
  `across after against and are because before but compared during each for from had has have last out over overall per
  respectively since than that the this under until versus was were when whereas which while with`.split(/\s+/),
);
const OUT_OF_100 = / ?\/ ?100\b| out of 100\b/y;

/** What an ending or a sign can also mean. */
const HOMONYMS: [written: RegExp, scale: number, unit: string | undefined][] = [
  [/^[\d.,]+ ?m$/, 1e6, undefined],
  [/^[\d.,]+ ?m$/, 1, 'min'],
  [/^[\d.,]+M$/, 1e-6, 'm'],
  [/pounds?$/, 1, 'GBP'],
  [/^¥/, 1, 'JPY'],
];

/** Reads the sign and the currency before a numeral, in either order. */
function readLead(text: string, at: number): { start: number; sign: number; currency: string | undefined } {
  const minusBefore = (offset: number): number => MINUS.exec(before(text, offset, 12))?.[0].length ?? 0;
  const inner = minusBefore(at);
  const currency = currencyBefore(before(text, at - inner, 12));
  const signAt = at - inner - (currency?.length ?? 0);
  const outer = currency ? minusBefore(signAt) : 0;
  return { start: signAt - outer, sign: inner + outer > 0 ? -1 : 1, currency: currency?.unit };
}

/** Reads the scale after a numeral, and the smaller part that Chinese lets follow it: 1亿2000万. */
function withScale(text: string, { value, step, end }: Numeral, isMoney: boolean): Numeral & { scale: number } {
  const unit = readUnit(text, end);
  // "$5m" holds no metres.
  const isMillions = isMoney && unit !== undefined && /^ ?mm?$/.test(text.slice(end, unit.end));
  const scale = isMillions ? { meaning: 1e6, end: unit.end } : readScale(text, end);
  if (!scale || (!isMillions && unit && unit.end >= scale.end)) return { value, step, end, scale: 1 };

  const scaled = { value: value * scale.meaning, step: step * scale.meaning, scale: scale.meaning, end: scale.end };
  const rest = /[万亿]/.test(text.charAt(scale.end - 1)) ? readDigits(text, scale.end) : undefined;
  const restScale = rest && readScale(text, rest.end);
  if (!rest || !restScale || rest.value * restScale.meaning >= scale.meaning) return scaled;
  return {
    ...scaled,
    value: scaled.value + rest.value * restScale.meaning,
    step: rest.step * restScale.meaning,
    end: restScale.end,
  };
}

function readEnding(text: string, at: number, currency: string | undefined): { unit: string | undefined; end: number } {
  if (matchAt(ORDINAL_ENDING, text, at)) return { unit: currency, end: at + 2 };
  const unit = readUnit(text, at + (matchAt(FILLER, text, at)?.[0].length ?? 0));
  if (!unit || matchAt(PRODUCT, text, at) || (currency && !isCurrency(unit.meaning)))
    return { unit: currency, end: at };
  return { unit: unit.meaning, end: unit.end };
}

function nounAt(text: string, at: number): string | undefined {
  const [, word, classifier] = matchAt(NOUN, text, at) ?? [];
  return word && !NOT_A_NOUN.has(word) ? word.toLowerCase().replace(/s$/, '') : classifier;
}

function alternativesOf({ value, step }: Amount, written: string, isOutOf100: boolean): Amount[] {
  const homonyms = HOMONYMS.filter(([pattern]) => pattern.test(written));
  const alternatives = homonyms.map(([, scale, unit]) => amountOf(value * scale, step * scale, unit));
  return isOutOf100 ? [...alternatives, amountOf(value, step, '%')] : alternatives;
}

/** Reads all that surrounds the numeral at `at`: sign, currency, scale, unit and hedge. */
export function readAmount(text: string, at: number, numeral: Numeral): Quantity {
  const { start, sign, currency } = readLead(text, at);
  // 多 or 余, "and more", may stand on either side of the scale: 30多万, 30万余.
  const pastMore = (offset: number): number => offset + (matchAt(AND_MORE, text, offset) ? 1 : 0);
  const scaled = withScale(text, { ...numeral, end: pastMore(numeral.end) }, currency !== undefined);
  const { unit, end } = readEnding(text, pastMore(scaled.end), currency);

  const written = text.slice(start, end);
  const amount = amountOf(sign * scaled.value || 0, scaled.step, unit);
  return {
    start,
    end,
    text: written,
    kind: 'number',
    ...amount,
    scale: scaled.scale,
    bound: /[多余]/.test(written) ? 'above' : readBound(text, { start, end }, unit),
    noun: unit ? undefined : nounAt(text, end),
    alternatives: alternativesOf(amount, written, matchAt(OUT_OF_100, text, end) !== null),
  };
}

/** A share in words ("a third", "三成"), as a percentage that nobody means exactly. */
export function shareAt(text: string, start: number, end: number, part: number): Quantity {
  const bound = readBound(text, { start, end }) ?? 'about';
  return { start, end, text: text.slice(start, end), kind: 'number', ...amountOf(part * 100, 1, '%'), bound };
}
