import { isStopWord } from '../stop-words.ts';
import { readBound } from './bounds.ts';
import { type Numeral, readDigits } from './numerals.ts';
import { before, matchAt } from './patterns.ts';
import { type Amount, amountOf, type Quantity } from './quantity.ts';
import { isCurrency, isDuration } from './units.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

/** A hyphen is a minus unless it follows a word or a number, as in "10-15" and "10% -15%". */
const MINUS =
  /(?<![\dA-Za-z%\uFFFC)\]-]|[\d%\uFFFC] |[万亿元年])-$|\b(?:minus|negative) $|(?<=^|[为是至到达\s:，,(])负$|零下$|[▲△]$/;
const CURRENCY_SIGN = /(?<![A-Za-z])(?:([A-Z]{3}|Rs\.?|人民币)(?: ?\p{Sc})?|[A-Z]{0,2}\p{Sc}) ?$|\p{Sc} ?$|人民币$/u;
const ORDINAL_ENDING = /(?:st|nd|rd|th)\b/y;
const FILLER = / (?:more|full|whole|consecutive|straight|business|working|calendar|additional|extra)(?= )/y;
/** Joins a scale to a currency: "millions d'euros". */
const PARTICLE = / (?:[a-z]{2}(?= )|[a-z]')/y;
const PRODUCT = / ?[x×] ?\d/iy;
const NOUN = /[ -]([^\P{L}\p{sc=Han}]{3,24})|(\p{sc=Han})/uy;
/** Such as "mil" and "TEUR". */
const LONGEST_SHORT_FORM = 4;
const OUT_OF_100 = / ?\/ ?100\b| out of 100\b/y;
const BEFORE_PERIOD = / ?\/|(?: \p{L}{1,24}){1,2}?(?= )/uy;

/** What an ending or a sign can also mean. */
const HOMONYMS: [written: RegExp, scale: number, unit: string | undefined][] = [
  [/^[\d.,]+ ?m$/, 1e6, undefined],
  [/^[\d.,]+ ?m$/, 1, 'minute'],
  [/^[\d.,]+M$/, 1e-6, 'meter'],
  [/^¥/, 1, 'JPY'],
];

/** The currencies of which a word names the hundredth. */
const COINS = new Map([
  ['pence', ['GBP']],
  ['cents', ['USD', 'EUR']],
]);

/** The currency whose sign or code ends at an offset. */
export function currencyBefore(text: string, at: number): { unit: string; length: number } | undefined {
  const [whole, code] = CURRENCY_SIGN.exec(before(text, at, 8)) ?? [];
  if (!whole) return undefined;
  const unit = vocabularyOf('en').at(code ?? whole, 0)?.units[0];
  if (unit && isCurrency(unit)) return { unit, length: whole.length };
  return code && whole.trim() !== code
    ? currencyBefore(whole.slice(code.length), whole.length - code.length)
    : undefined;
}

/** Reads the sign and the currency before a numeral, in either order. */
function readLead(text: string, at: number): { start: number; sign: number; currency: string | undefined } {
  const minusBefore = (offset: number): number => MINUS.exec(before(text, offset, 12))?.[0].length ?? 0;
  const inner = minusBefore(at);
  const currency = currencyBefore(text, at - inner);
  const signAt = at - inner - (currency?.length ?? 0);
  const outer = currency ? minusBefore(signAt) : 0;
  return { start: signAt - outer, sign: inner + outer > 0 ? -1 : 1, currency: currency?.unit };
}

/** Reads rising scales ("two hundred thousand", 千万), and the smaller parts that may follow in East Asia: 1亿2000万. */
function withScale(text: string, numeral: Numeral, words: Vocabulary, isMoney: boolean): Numeral & { scale: number } {
  let [scale, last, { end, doubts }] = [1, 1, numeral];
  for (let word = words.at(text, end); word; word = words.at(text, end)) {
    // "$5m" holds no metres.
    const [next, other] = isMoney && /^ ?mm?$/.test(text.slice(end, word.end)) ? [1e6] : word.scales;
    // "5 mi" are miles, but "R$ 5 mi" and "5 mil" have a scale.
    if (!next || next <= last || (!isMoney && word.units.length > 0 && word.end - end <= 3)) break;
    // A billion is a thousand times more in French.
    if (other) doubts = [...(doubts ?? []), (numeral.value * other) / next];
    [scale, last, end] = [scale * next, next, word.end];
  }
  const scaled = { value: numeral.value * scale, step: numeral.step * scale, scale, end, doubts };
  const joint = scale > 1 && /^(?:\p{sc=Han}|\p{sc=Hangul} ?)(?=\d)/u.exec(text.slice(end - 1, end + 2));
  const digits = joint && readDigits(text, end - 1 + joint[0].length, 'zh');
  if (!digits || digits.value >= scale) return scaled;
  const next = words.at(text, digits.end)?.scales[0] ?? 1;
  if (digits.value * next >= scale || (next === 1 && digits.value < 100)) return scaled;
  const rest = withScale(text, digits, words, isMoney);
  return { ...scaled, value: scaled.value + rest.value, step: rest.step, end: rest.end };
}

function readUnit(text: string, at: number, words: Vocabulary, isScaled: boolean): { units: string[]; end: number } {
  if (matchAt(ORDINAL_ENDING, text, at)) return { units: [], end: at + 2 };
  const past = (pattern: RegExp): number => at + (matchAt(pattern, text, at)?.[0].length ?? 0);
  const word = words.at(text, past(FILLER)) ?? (isScaled ? words.at(text, past(PARTICLE)) : undefined);
  return word?.units[0] && !matchAt(PRODUCT, text, at) ? word : { units: [], end: at };
}

/** The unit of time within two words after an amount, in whatever language: "a month", "pro Monat", "/month". */
function periodAt(text: string, at: number, words: Vocabulary): string | undefined {
  const first = at + (matchAt(BEFORE_PERIOD, text, at)?.[0].length ?? 0);
  const second = first + (matchAt(BEFORE_PERIOD, text, first)?.[0].length ?? 0);
  return [first, second].map((offset) => words.at(text, offset)?.units[0]).find(isDuration);
}

/** Reads all that surrounds the numeral at `at`: sign, currency, scale, unit and hedge. */
export function readAmount(text: string, at: number, numeral: Numeral, words = vocabularyOf('en')): Quantity {
  // Accounts put a loss in brackets, with its unit outside them: (16.1)%, $(518) million.
  const bracket = Number(text[at - 1] === '(' && text[numeral.end] === ')');
  const lead = readLead(text, at - bracket);
  // 多 or 余, "and more", may stand on either side of the scale: 30多万, 30万余.
  const pastMore = (offset: number): number => offset + Number(/[多余]/.test(text.charAt(offset)));
  const scaled = withScale(text, { ...numeral, end: pastMore(numeral.end + bracket) }, words, Boolean(lead.currency));
  const ending = readUnit(text, pastMore(scaled.end), words, scaled.scale > 1);
  const isOwnUnit = !lead.currency || ending.units.some(isCurrency);
  // A word may name several units: pounds, kroner.
  const [unit, ...otherUnits] =
    isOwnUnit && !ending.units.includes(lead.currency ?? '') ? ending.units : [lead.currency];
  const isBare = bracket && !unit && scaled.scale === 1;
  const [start, end] = isBare ? [at, numeral.end] : [lead.start, isOwnUnit ? ending.end : scaled.end];

  const written = text.slice(start, end);
  const amount = amountOf(lead.sign * scaled.value || 0, scaled.step, unit);
  const reading = (factor: number, other: string | undefined): Amount =>
    amountOf(amount.value * factor, amount.step * Math.abs(factor), other);
  const [, word, measure] = matchAt(NOUN, text, end) ?? [];
  const noun = word && !isStopWord(word.toLowerCase()) ? word.toLowerCase() : measure;
  const isCell = /(?:^|[:|\t\d]) ?\(?$/.test(before(text, start, 3));
  return {
    start,
    end,
    text: written,
    kind: 'number',
    ...amount,
    scale: scaled.scale,
    doubts: scaled.doubts,
    bound: /[多余]/.test(written) ? 'above' : readBound(text, { start, end }, unit),
    per: periodAt(text, end, words),
    lead: /(\p{sc=Han}|\p{L}+)[ :]*$/u.exec(before(text, start, 16))?.[1]!.toLowerCase(),
    noun: unit ? undefined : noun?.replace(/s$/, ''),
    mayLackScale: noun ? noun.length <= LONGEST_SHORT_FORM : !unit || isCell,
    alternatives: [
      ...HOMONYMS.filter(([pattern]) => pattern.test(written)).map(([, factor, other]) => reading(factor, other)),
      ...(matchAt(OUT_OF_100, text, end) ? [reading(1, '%')] : []),
      ...(text.startsWith(' and a half', end)
        ? [amountOf(amount.value + scaled.scale / 2, amount.step / 10, unit)]
        : []),
      ...(unit === 'bp' ? [reading(0.01, '%')] : []),
      ...(unit ? [] : (COINS.get(noun ?? '') ?? [])).map((currency) => reading(0.01, currency)),
      ...otherUnits.map((other) => reading(1, other)),
      ...(bracket || (text[start - 1] === '(' && text[end] === ')') ? [reading(-1, unit)] : []),
    ],
  };
}

/** A share in words ("a third", "三成"), as a percentage that nobody means exactly. */
export function shareAt(text: string, start: number, end: number, part: number): Quantity {
  const bound = readBound(text, { start, end }) ?? 'about';
  return { start, end, text: text.slice(start, end), kind: 'number', ...amountOf(part * 100, 1, '%'), bound };
}
