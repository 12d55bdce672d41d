import { readAmount, type Scaled, shareUnits } from './amounts.ts';
import { describeDate, takeDates } from './dates.ts';
import { applyDeclaredUnits } from './declared-units.ts';
import { nameAround, readJoinedName } from './names.ts';
import { readDigits } from './numerals.ts';
import { before, normalize } from './patterns.ts';
import type { Quantity } from './quantity.ts';
import { readSpelled, SPELLED_START } from './spelled.ts';
import { isCurrency } from './units.ts';

const START = new RegExp(`\\d|(?<=^|[\\s(=$<>])\\.\\d|${SPELLED_START}`, 'gi');
const YEAR = /^(?:1[5-9]|20)\d\d$/;

/** The "2." or "(2)" that numbers an item of a list. */
function isListMark(text: string, { start, end, text: written }: Quantity): boolean {
  if (!/^\d\d?$/.test(written)) return false;
  const [lead, rest] = [before(text, start, 3), text.slice(end, end + 3)];
  return (
    (/(?:^|\n) ?$/.test(lead) && /^(?:[.)] \S|、|\.[^\d\s])/.test(rest)) ||
    (/(?:^|[\s:;,，。])\($/.test(lead) && /^\) ?\p{L}/u.test(rest))
  );
}

function readAt(text: string, at: number): Quantity | Scaled | undefined {
  const numeral = readDigits(text, at);
  if (!numeral) return readSpelled(text, at);
  return readJoinedName(text, at) ?? readAmount(text, at, numeral);
}

/** Decides, once its neighbours are known, whether a bare number is a year, part of a name, or a list mark. */
function settle(text: string, number: Quantity): Quantity {
  if (number.kind !== 'number' || number.unit || !/^[\d.]+$/.test(number.text) || number.value !== Number(number.text))
    return number;
  const name = nameAround(text, number);
  if (name) return name;
  if (YEAR.test(number.text) && !number.bound) return { ...number, ...describeDate([{ year: number.value }]) };
  return isListMark(text, number) ? { ...number, incidental: true } : number;
}

/** Every quantity of a text in order, the incidental ones too. */
export function scanQuantities(original: string): Quantity[] {
  const { dates, rest: text } = takeDates(normalize(original));
  const found: (Quantity | Scaled)[] = [];
  const starts = new RegExp(START);
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const quantity = readAt(text, start.index);
    if (!quantity) continue;
    starts.lastIndex = Math.max(starts.lastIndex, quantity.end);
    // Letters that are neither scale nor unit make a name (5G, 2FA), which is read to its end.
    const name =
      /^\d+$/.test(quantity.text) && /[A-Za-z]{2}|[A-WYZa-wyz]/y.test(text.slice(quantity.end, quantity.end + 2))
        ? nameAround(text, quantity)
        : undefined;
    if (name) starts.lastIndex = Math.max(starts.lastIndex, name.end);
    found.push(name ?? quantity);
  }

  const isAmount = (quantity: Quantity | undefined): quantity is Scaled =>
    quantity !== undefined && 'scale' in quantity;
  for (let index = found.length - 1; index > 0; index--) {
    const [first, next] = [found[index - 1], found[index]];
    if (!isAmount(first) || !isAmount(next)) continue;
    // "Rose in 2020 to 15%" holds no range.
    const isYear = YEAR.test(first.text) && !(next.value > first.value && next.scale === 1 && /^\d/.test(next.text));
    if (!isYear) shareUnits(text, first, next);
  }
  applyDeclaredUnits(
    text,
    found.filter(
      (quantity) =>
        isAmount(quantity) && quantity.scale === 1 && (quantity.unit ? isCurrency(quantity.unit) : !quantity.noun),
    ),
  );

  return [...dates, ...found.map((quantity) => settle(text, quantity))]
    .map((quantity) => ({ ...quantity, text: original.slice(quantity.start, quantity.end) }))
    .sort((a, b) => a.start - b.start);
}

/** The numbers, dates and numbered names that a text states, in order. */
export function findQuantities(text: string): Quantity[] {
  return scanQuantities(text).filter((quantity) => !quantity.incidental);
}
