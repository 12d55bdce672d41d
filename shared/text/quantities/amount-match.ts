import { directionOf } from './bounds.ts';
import { type Amount, type Quantity, tidy } from './quantity.ts';
import { conversions, dimensionOf } from './units.ts';

/** A bound with no figure near it in the evidence is not checked against an unrelated one. */
const NEAR_RATIO = 3;
const ABOUT_TOLERANCE = 0.1;

export function readingsOf(quantity: Quantity): Amount[] {
  return [quantity, ...(quantity.alternatives ?? [])];
}

function factorsBetween(given: Quantity, from: Amount, claimed: Quantity, to: Amount): number[] {
  if (from.unit && to.unit) {
    return conversions(from.unit, to.unit);
  }
  if (!from.unit && !to.unit) return [1];
  // "Scored 85.2" drops a unit, where "5 users" replaces one.
  if (from.unit)
    return !claimed.noun &&
      claimed.value === to.value &&
      !('scale' in claimed && claimed.scale !== 1 && from.unit === '%')
      ? [1]
      : from.unit === 'x' && claimed.noun === 'time'
        ? [1]
        : [];
  if (to.unit === 'x') return given.noun === 'time' ? [1] : [];
  if (given.noun) return [];
  // An age is given in years without saying so, and a share as a fraction.
  if (to.unit === '%') return Math.abs(from.value) < 1 ? [100] : [];
  return dimensionOf(to.unit) === 'calendar' && to.unit === 'year' ? [1] : [];
}

/** Each pair of values that the two quantities may stand for, in the claim's unit. */
export function valuePairs(claimed: Quantity, given: Quantity): { claim: Amount; value: number }[] {
  return readingsOf(claimed).flatMap((claim) =>
    readingsOf(given).flatMap((reading) =>
      factorsBetween(given, reading, claimed, claim).map((factor) => ({ claim, value: tidy(reading.value * factor) })),
    ),
  );
}

/** Whether two hedges can be said of the same figure. Next to a stated limit, either side of it may be spoken of. */
export function hedgesAgree(claimed: Quantity, given: Quantity, isLimit: boolean): boolean {
  if (isLimit || claimed.bound === given.bound) return true;
  if (directionOf(claimed.bound) * directionOf(given.bound) < 0) return false;
  return given.bound !== undefined || (claimed.bound !== 'above' && claimed.bound !== 'below');
}

/** What the last digit that is not a trailing zero is worth: 1,000 in 12,000. */
function roundingStep({ value, step }: Amount): number {
  let size = step;
  while (size > 0 && size * 10 <= Math.abs(value) && tidy(value / (size * 10)) % 1 === 0) size *= 10;
  return size;
}

export function isRounding(claimed: Quantity, claim: Amount, value: number): boolean {
  const gap = Math.abs(claim.value - value);
  const size = Math.abs(value);
  if (claimed.bound === 'about')
    return (
      gap <= Math.max(claim.step, roundingStep(claim)) &&
      gap <= size * ABOUT_TOLERANCE &&
      (roundingStep(claim) > claim.step || gap < claim.step || claim.value % 5 === 0 || !/\d/.test(claimed.text))
    );
  if (directionOf(claimed.bound) !== 0) return false;
  const step = Math.abs(claim.value) >= 1000 ? roundingStep(claim) : claim.step;
  return gap <= step / 2 && gap <= size * 0.04;
}

export function distance(a: number, b: number): number {
  return a === b ? 0 : Math.abs(Math.log(a / b));
}

/** The evidence's figure for the thing that a claim counts: one with the same noun or unit, and of those the nearest. */
export function counterpart(
  claimed: Quantity,
  givens: Quantity[],
): { given: Quantity; claim: Amount; value: number } | undefined {
  let best: { given: Quantity; claim: Amount; value: number; cost: number } | undefined;
  for (const given of givens) {
    if (given.kind !== 'number' || given.incidental || Boolean(given.unit) !== Boolean(claimed.unit)) continue;
    const isSameThing = claimed.unit !== undefined || (claimed.noun !== undefined && claimed.noun === given.noun);
    for (const { claim, value } of valuePairs(claimed, given)) {
      const gap = distance(claim.value, value);
      const cost = gap - (isSameThing ? Math.log(NEAR_RATIO) * 2 : 0);
      if (cost <= Math.log(NEAR_RATIO) && cost < (best?.cost ?? Infinity)) best = { given, claim, value, cost };
    }
  }
  return best;
}

export function meetsBound(claimed: Quantity, given: Quantity, limit: number, value: number): boolean {
  const direction = directionOf(claimed.bound);
  return direction !== 0 && directionOf(given.bound) !== -direction && Math.sign(value - limit) === direction;
}
