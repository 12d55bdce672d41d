import { before } from './patterns.ts';
import { type Amount, amountOf, type Quantity } from './quantity.ts';
import { isCurrency, readScale, readUnit } from './units.ts';

interface Declared {
  scale: number;
  unit: string | undefined;
}

const MAX_CAPTIONS = 4;
const COLUMN = /(?:^|[;|\n])([^;|\n]{1,100}): ?[~≈<>(]?(?:[\d.,]{1,15} ?[-–~] ?)?$/;
/** "(in millions)", "[MB]" or "单位:万元", unless it is part of a column's name. */
const CAPTION =
  /[([]([^()[\]]{1,40})[)\]](?![^;:()]{0,20}: ?-?\d)|(?:单位|\bUnits?): ?([^;,)\n]{1,20})|\bin ((?:[$€£] ?|[A-Z]{3} )?(?:thousands|millions|billions)(?: of [\w. ]{3,12})?)/g;
const WORD_START = /(?<![A-Za-z])[A-Za-z]|[^\sA-Za-z\d_()[\],]/g;

/** The scale and unit that a label names: "Revenue ($M)", "Timeout in seconds", "price_usd", "保费(万元)". */
function declaredIn(label: string): Declared | undefined {
  const declared: Declared = { scale: /['$€£(]000|\b000s/.test(label) ? 1e3 : 1, unit: undefined };
  let readTo = 0;
  for (const { index } of label.matchAll(WORD_START)) {
    // In "cost per day" the day is no unit of the cost.
    if (index < readTo || /(?:\bper |[/每'])$/.test(before(label, index, 5))) continue;
    const [unit, scale] = [readUnit(label, index), readScale(label, index)];
    if (scale && scale.end > (unit?.end ?? 0)) [declared.scale, readTo] = [scale.meaning, scale.end];
    else if (unit?.meaning === 'm' && isCurrency(declared.unit)) declared.scale = 1e6;
    else if (unit) [declared.unit, readTo] = [isCurrency(declared.unit) ? declared.unit : unit.meaning, unit.end];
  }
  if (/percentage(?! point)|百分比/i.test(label)) declared.unit ??= '%';
  return declared.unit || declared.scale > 1 ? declared : undefined;
}

function apply(number: Quantity, { scale, unit }: Declared): Amount {
  return amountOf(number.value * scale, number.step * scale, number.unit ?? unit);
}

/** Gives each plain number the scale and unit that its column's name, or else a caption, states for it. */
export function applyDeclaredUnits(text: string, quantities: Quantity[]): void {
  const numbers = quantities.filter(({ scale, unit, noun }) => scale === 1 && (unit ? isCurrency(unit) : !noun));
  if (numbers.length === 0) return;
  const captions = new Map<string, Declared>();
  for (const [, ...labels] of text.matchAll(CAPTION)) {
    const label = labels.join('');
    const declared = /[1-9]/.test(label) ? undefined : declaredIn(label);
    if (declared && captions.size < MAX_CAPTIONS) captions.set(`${declared.scale} ${declared.unit}`, declared);
  }
  for (const number of numbers) {
    const column = COLUMN.exec(before(text, number.start, 104))?.[1];
    const bracketed = /[([][^()[\]]{1,40}[)\]] ?$/.exec(column ?? '')?.[0];
    const certain = bracketed && !/[1-9]/.test(bracketed) ? declaredIn(bracketed) : undefined;
    if (certain) {
      // A table in the report may copy the cell as it is, under a heading of its own.
      number.alternatives?.push(amountOf(number.value, number.step, number.unit));
      Object.assign(number, apply(number, certain), { scale: certain.scale });
      continue;
    }
    const named = column && !/\d ?[%A-Za-z]/.test(column) ? declaredIn(column) : undefined;
    for (const declared of [...(named ? [named] : []), ...captions.values()])
      number.alternatives?.push(apply(number, declared));
  }
}
