import { directionOf, findQuantities, type Quantity, type QuantityCheck } from '../../../text/quantities/index.ts';
import type { PremiseSentence } from './premise.ts';

/** Words by which a claim keeps a figure's sense as a limit. */
const AS_A_LIMIT =
  /\b(?:limit|max|minimum|cap(?:s|ped)?\b|ceiling|peak|top\b|reach|allow|can\b|could|may \D|from \W?\d|start|as (?:few|little|low)|(?:high|low|larg|small|long|short)est)|[上下]限|最|可|达|起/i;
/** A deadline is also a length of time: what is paid "within 30 days" is on "30-day terms". */
const CEILING = /(?:\b(?:up to|at most|as (?:many|much|high) as|no more than) |最多|至多)$/i;
const RANGE_JOINT = /^ ?[-–—~〜至] ?$/;
const WORDED_RANGE = /(?:between|rang\w+ from|var\w+ from) $/i;
/** "From 10 to 20" is as often a change. */
const CHANGE = /from $/i;

/** A figure that the claim gives flatly, and the evidence only as a ceiling or as one end of a range. */
export interface DroppedLimit {
  figure: string;
  /** The evidence's words, such as "up to 40%". */
  given: string;
}

export function droppedLimit(
  claim: string,
  checks: QuantityCheck[],
  premise: PremiseSentence[],
): DroppedLimit | undefined {
  if (AS_A_LIMIT.test(claim)) return undefined;
  const claimed = new Set(checks.map(({ given }) => given?.key));
  const [dropped] = checks.flatMap(({ quantity, status, given }): DroppedLimit | [] => {
    if (status !== 'stated' || quantity.kind !== 'number' || quantity.incidental || directionOf(quantity.bound) !== 0)
      return [];
    const uses = premise.flatMap(({ text }) => {
      const figures = findQuantities(text).filter(({ kind }) => kind === 'number');
      return figures.flatMap((figure, at) => {
        if (figure.key !== given!.key) return [];
        const others = [figures[at - 1], figures[at + 1]].filter((other) => other && !claimed.has(other.key));
        return [asCeiling(text, figure) ?? others.map((other) => asRange(text, figure, other!)).find(Boolean)];
      });
    });
    return uses[0] && uses.every(Boolean) ? { figure: quantity.text, given: uses[0] } : [];
  });
  return dropped;
}

/** The other end, if a figure is one end of a range. */
export function otherEndOf(text: string, figure: Quantity): Quantity | undefined {
  const numbers = findQuantities(text).filter(({ kind }) => kind === 'number');
  const at = numbers.findIndex(({ start }) => start === figure.start);
  return at < 0 ? undefined : [numbers[at - 1], numbers[at + 1]].find((other) => other && asRange(text, figure, other));
}

/** The figure with its "up to", if it has one. */
export function asCeiling(text: string, { start, end }: Quantity): string | undefined {
  const hedge = CEILING.exec(text.slice(0, start));
  return hedge ? text.slice(hedge.index, end) : undefined;
}

function asRange(text: string, one: Quantity, other: Quantity): string | undefined {
  const [low, high] = one.start < other.start ? [one, other] : [other, one];
  const [before, joint] = [text.slice(0, low.start), text.slice(low.end, high.start)];
  const isRange =
    RANGE_JOINT.test(joint) ||
    (WORDED_RANGE.test(before)
      ? / (?:and|to) /.test(joint) && joint.length <= 5
      : joint === ' to ' && !CHANGE.test(before));
  return isRange && low.unit === high.unit && low.value < high.value ? text.slice(low.start, high.end) : undefined;
}
