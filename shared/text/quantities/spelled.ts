import { amountOf, readAmount, type Scaled } from './amounts.ts';
import { readBound } from './bounds.ts';
import {
  CARDINAL_WORD,
  HAN_DIGIT,
  hanValue,
  ORDINAL_WORD,
  readChinese,
  readDigits,
  readEnglish,
  wordValue,
} from './numerals.ts';
import { before, matchAt } from './patterns.ts';

const MULTIPLES: Record<string, number> = {
  twice: 2,
  double: 2,
  doubled: 2,
  doubling: 2,
  triple: 3,
  tripled: 3,
  tripling: 3,
  quadrupled: 4,
  翻倍: 2,
  翻番: 2,
};

/** Where a number in words may begin. */
export const SPELLED_START = `\\b(?:${CARDINAL_WORD}(?:fold)?|${ORDINAL_WORD}|an?|half|both|single|${Object.keys(MULTIPLES).join('|')})\\b|${HAN_DIGIT}|十|百分之|半|翻[倍番]`;

const FRACTION = new RegExp(
  `(an?|${CARDINAL_WORD})[- ](half|third|quarter|fourth|fifth|sixth|eighth|tenth)s?\\b(?![- ]part)`,
  'iy',
);
const HAN_FRACTION =
  /([二三四五六七八九十]{1,3})分之([一二三四五六七八九十]{1,3})|([一二两三四五六七八九])成(?![不为功本立员])|一半|半数/y;
const WORD = /[a-z]{1,12}|翻[倍番]|半/iy;
const RANK_BEFORE = /\b(?:rank(?:s|ed|ing)?|placed|finished) $/i;
const RANK_AFTER = /[- ](?:place|[a-z]{2,12}est|most|century)\b/y;
const HAN_IDIOM =
  /十分(?![钟之])|十足|十字|一一|一五一十|十[一二三四五]五|[一二三四]{2}线|三方|[三四]季|零件|两[者个]?[都均]|两者|两岸|二次元|三元(?:锂|材料)|三次方|四周|一[点时度]|[一二两三四五六七八九]{2}(?![〇零一二三四五六七八九])/y;

function share(text: string, start: number, end: number, part: number): Scaled {
  const bound = readBound(text, { start, end }) ?? 'about';
  return { start, end, text: text.slice(start, end), kind: 'number', ...amountOf(part * 100, 1, '%'), scale: 1, bound };
}

function readEnglishPhrase(text: string, at: number): Scaled | undefined {
  const fraction = matchAt(FRACTION, text, at);
  if (fraction) {
    const [whole, count = '', part = ''] = fraction;
    const end = at + whole.length;
    const parts = { half: 2, quarter: 4 }[part.toLowerCase()] ?? wordValue(part) ?? 1;
    // "A third option" and "three quarters in a row" are not shares.
    const isShare = text.startsWith(' of ', end) || (whole.includes('-') && !/^an?$/i.test(count));
    if (isShare || /^[.,;]/.test(text.charAt(end)))
      return { ...share(text, at, end, (wordValue(count) ?? 1) / parts), incidental: !isShare };
  }

  const numeral = readEnglish(text, at);
  if (numeral) {
    const amount = readAmount(text, at, numeral);
    const isOrdinal = /(?:first|second|third|th)$/i.test(text.slice(at, numeral.end));
    const isRank = RANK_BEFORE.test(before(text, at)) || matchAt(RANK_AFTER, text, numeral.end) !== null;
    if (isOrdinal)
      return { ...amount, ...amountOf(numeral.value, 1, undefined), end: numeral.end, incidental: !isRank };
    // "One of the best", "zero-shot", and "the two", which points back at things already named.
    const isPhrase = amount.value <= 1 || (amount.value === 2 && /\b(?:the|these|those) $/i.test(before(text, at)));
    return { ...amount, incidental: isPhrase && (!amount.unit || amount.unit === 'day') };
  }

  const word = matchAt(WORD, text, at)?.[0].toLowerCase() ?? '';
  const end = at + word.length;
  const multiple = MULTIPLES[word];
  if (multiple) {
    const amount = readAmount(text, at, { value: multiple, step: 1, end });
    return {
      ...amount,
      ...amountOf(multiple, 1, 'x'),
      alternatives: [amountOf(multiple, 1, undefined)],
      incidental: true,
    };
  }
  if (word === 'half') {
    const article = /^ an?(?= )/.exec(text.slice(end, end + 4))?.[0];
    if (article) return readAmount(text, at, { value: 0.5, step: 0.1, end: end + article.length });
    const isShare = text.startsWith(' of ', end) && !/\b(?:first|second|latter|other|last) $/i.test(before(text, at));
    return { ...share(text, at, end, 0.5), incidental: !isShare };
  }
  const amount = readAmount(text, at, { value: { both: 2, 半: 0.5 }[word] ?? 1, step: 1, end });
  const isArticle = /^an?$/.test(word);
  if (isArticle && (amount.end === end || amount.end - end < 3)) return undefined;
  return { ...amount, incidental: amount.scale === 1 };
}

function readChinesePhrase(text: string, at: number): Scaled | undefined {
  if (text.startsWith('百分之', at)) {
    const numeral = readChinese(text, at + 3) ?? readDigits(text, at + 3);
    if (!numeral) return undefined;
    const span = { start: at, end: numeral.end };
    return {
      ...share(text, at, numeral.end, 0),
      ...amountOf(numeral.value, numeral.step, '%'),
      bound: readBound(text, span),
    };
  }
  const fraction = matchAt(HAN_FRACTION, text, at);
  if (fraction) {
    const [whole, parts, count = '', tenths] = fraction;
    const part = parts ? hanValue(count) / hanValue(parts) : tenths ? hanValue(tenths) / 10 : 0.5;
    return share(text, at, at + whole.length, part);
  }
  const numeral = readChinese(text, at);
  if (!numeral) return readEnglishPhrase(text, at);
  const amount = readAmount(text, at, numeral);
  const lead = text.charAt(at - 1);
  const isRank = lead === '第' && (numeral.value > 1 || /(?:排名|位列|位居|排在)第$/.test(before(text, at)));
  const isMeasured = amount.unit !== undefined || amount.noun !== undefined || amount.scale > 1 || numeral.value > 19;
  const isIdiom =
    /[数几双周期这那]/.test(lead) ||
    (!isRank && amount.value <= 1 && !/^(?:年|个月|小时|分钟)/.test(text.slice(numeral.end, numeral.end + 2))) ||
    (lead === '第' && amount.value === 1 && !isRank) ||
    matchAt(HAN_IDIOM, text, at) !== null;
  return { ...amount, incidental: isIdiom || !(isMeasured || isRank) };
}

/** Reads a number in English or Chinese words. */
export function readSpelled(text: string, at: number): Scaled | undefined {
  return /[a-z]/i.test(text.charAt(at)) ? readEnglishPhrase(text, at) : readChinesePhrase(text, at);
}
