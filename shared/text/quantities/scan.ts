import { remembered } from '../remembered.ts';
import { readAmount } from './amounts.ts';
import { readDateBound } from './bounds.ts';
import { readChineseQuantity, CHINESE_START } from './chinese.ts';
import { describeDate, takeDates } from './dates.ts';
import { applyDeclaredUnits, type Declared } from './declared-units.ts';
import { ENGLISH_START, readEnglishQuantity } from './english.ts';
import { languageOf } from './language.ts';
import { readJoinedName, readLeadingName, readSpacedName } from './names.ts';
import { readDigits } from './numerals.ts';
import { before, normalize } from './patterns.ts';
import type { Quantity } from './quantity.ts';
import { BARE_YEAR, shareUnits } from './ranges.ts';
import { vocabularyOf } from './vocabulary.ts';

const START = new RegExp(`\\d|(?<=^|[\\s(=$<>])\\.\\d|(?<english>${ENGLISH_START})|(?<chinese>${CHINESE_START})`, 'gi');

function readAt(
  text: string,
  { index: at, groups }: RegExpExecArray,
  language: string | undefined,
): Quantity | undefined {
  if (groups?.english) return /^(?:en|zh)$/.test(language ?? 'en') ? readEnglishQuantity(text, at) : undefined;
  if (groups?.chinese) return readChineseQuantity(text, at);
  const name = readJoinedName(text, at);
  if (name) return name;
  const amount = readAmount(text, at, readDigits(text, at, language)!, vocabularyOf(language));
  return readLeadingName(text, amount) ?? amount;
}

/** The "2." or "(2)" that numbers an item of a list. */
function isListMark(text: string, { start, end, text: written }: Quantity): boolean {
  if (!/^\d\d?$/.test(written)) return false;
  const [lead, rest] = [before(text, start, 3), text.slice(end, end + 3)];
  if (/(?:^|\n) ?$/.test(lead)) return /^(?:[.)] \S|、|\.[^\d\s])/.test(rest);
  return /(?:^|[\s:;,，。])\($/.test(lead) && /^\) ?\p{L}/u.test(rest);
}

/** Decides, once its neighbours are known, whether a bare number is a year, part of a name, or a list mark. */
function settle(text: string, number: Quantity): Quantity {
  if (number.kind !== 'number' || number.unit || number.value !== Number(number.text)) return number;
  if (BARE_YEAR.test(number.text) && (!number.bound || number.bound === 'about')) {
    return { ...number, ...describeDate([{ year: number.value }]), bound: readDateBound(text, number) };
  }
  return isListMark(text, number) ? { ...number, incidental: true } : (readSpacedName(text, number) ?? number);
}

/** Every quantity of a text in order, the incidental ones too. */
export function scanQuantities(text: string, captions: Declared[] = []): readonly Quantity[] {
  return captions.length > 0 ? scan(text, captions) : scanAlone(text);
}

const scanAlone = remembered((text) => scan(text, []).map((quantity) => Object.freeze(quantity)));

function scan(original: string, captions: Declared[]): Quantity[] {
  const language = /\p{Nd}/u.test(original) ? languageOf(original) : undefined;
  const { dates, rest: text } = takeDates(normalize(original), language);
  const found: Quantity[] = [];
  START.lastIndex = 0;
  for (let start = START.exec(text); start; start = START.exec(text)) {
    const quantity = readAt(text, start, language);
    if (!quantity) continue;
    found.push(quantity);
    START.lastIndex = Math.max(START.lastIndex, quantity.end);
  }
  shareUnits(text, found);
  applyDeclaredUnits(text, found, captions, language);
  return [...dates, ...found.map((quantity) => settle(text, quantity))]
    .map((quantity) => ({ ...quantity, text: original.slice(quantity.start, quantity.end) }))
    .sort((a, b) => a.start - b.start);
}

/** The numbers, dates and numbered names that a text states, in order. */
export function findQuantities(text: string): Quantity[] {
  return scanQuantities(text).filter((quantity) => !quantity.incidental);
}
