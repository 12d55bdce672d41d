import { sum } from '../collections.ts';
import { worksOut } from './check.ts';
import { DECLINE } from './givens.ts';
import type { Quantity } from './quantity.ts';
import { findQuantities } from './scan.ts';
import { timesInPeriod } from './periods.ts';

/** One step of arithmetic that gives a figure. */
export interface Working {
  /** Such as "($96M - $61M) / $61M = 57%". */
  derivation: string;
  /** The same in English, for a judge to compare with the claim's words. */
  sentence: string;
  /** It is a share, a change in percent or a multiple, and not a total or a difference. */
  isRatio: boolean;
}

/** Among more figures than these, some pair gives almost any result by chance. */
const MOST_OPERANDS = 4;
/** How many characters before a percentage may say that it is a fall. */
const WORDS_REACH = 30;

/** A total, difference, share, change or ratio of the figures in some sentences that comes to a claim's `result`. */
export function workOut(result: Quantity, claim: string, sentences: string[]): Working | undefined {
  const figures = findQuantities(sentences.join(' ')).filter(
    ({ kind, incidental }) => kind === 'number' && !incidental,
  );
  const distinct = [...new Map(figures.map((figure) => [figure.key, figure])).values()];
  for (const rate of distinct.filter(
    ({ unit, noun }) => unit === result.unit && (unit ? unit !== '%' : noun === result.noun),
  )) {
    const working = overAnotherPeriod(rate, result);
    if (working && worksOut(working.derivation, sentences)) return working;
  }
  const isFall =
    result.value < 0 ||
    DECLINE.test(claim.slice(Math.max(0, result.start - WORDS_REACH), result.end + WORDS_REACH / 2));
  for (const unit of new Set(distinct.map((figure) => figure.unit))) {
    const operands = distinct.filter((figure) => figure.unit === unit);
    if (operands.length > MOST_OPERANDS) continue;
    for (const [value, expression, sentence] of candidates(operands, result, isFall)) {
      const derivation = `${expression} = ${result.text}`;
      const isNear = Math.abs(value - Math.abs(result.value)) <= result.step;
      if (isNear && worksOut(derivation, sentences)) return { derivation, sentence, isRatio: expression.includes('/') };
    }
  }
  return undefined;
}

/** "$20 a month" is "$240 a year". */
function overAnotherPeriod(rate: Quantity, { text, per }: Quantity): Working | undefined {
  const [more, fewer] = [timesInPeriod(rate.per, per), timesInPeriod(per, rate.per)];
  if (!more && !fewer) return undefined;
  return {
    derivation: `${rate.text} ${more ? `× ${more}` : `/ ${fewer}`} = ${text}`,
    sentence: `That is ${text} a ${per}.`,
    isRatio: false,
  };
}

function* candidates(
  operands: Quantity[],
  { text, unit }: Quantity,
  isFall: boolean,
): Generator<[number, string, string]> {
  const isLike = unit === operands[0]!.unit || (unit === 'pp' && operands[0]!.unit === '%');
  const total = (terms: Quantity[]): [number, string, string] => [
    sum(terms.map(({ value }) => value)),
    terms.map((term) => term.text).join(' + '),
    `Together they come to ${text} in total.`,
  ];
  if (isLike && operands.length > 2) yield total(operands);
  for (const high of operands) {
    for (const low of operands.filter(({ value }) => value > 0 && value < high.value)) {
      const [a, b, gap] = [high.text, low.text, high.value - low.value];
      if (isLike) {
        yield total([high, low]);
        yield [gap, `${a} - ${b}`, `${a} is ${text} more than ${b}.`];
      } else if (unit === '%') {
        if (isFall) yield [(100 * gap) / high.value, `(${a} - ${b}) / ${a}`, `${b} is down ${text} on ${a}.`];
        else yield [(100 * gap) / low.value, `(${a} - ${b}) / ${b}`, `${a} is up ${text} on ${b}.`];
        yield [(100 * low.value) / high.value, `${b} / ${a}`, `${b} is ${text} of ${a}.`];
      } else if (unit === 'x') {
        yield [high.value / low.value, `${a} / ${b}`, `${a} is ${text} as much as ${b}.`];
      }
    }
  }
}
