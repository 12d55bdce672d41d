import { directionOf } from './bounds.ts';
import type { DateParts, Quantity } from './quantity.ts';

const LARGEST_FIRST = ['century', 'decade', 'year', 'half', 'quarter', 'month', 'day', 'minute'] as const;

/** The date with all that follows from it: March is in the first quarter, which is in the first half. */
function widened(date: DateParts): DateParts {
  const quarter = date.quarter ?? (date.month && Math.ceil(date.month / 3));
  const half = date.half ?? (quarter && Math.ceil(quarter / 2));
  const decade = date.decade ?? (date.year && date.year - (date.year % 10));
  return { ...date, quarter, half, decade, century: date.century ?? (decade && Math.floor(decade / 100) + 1) };
}

/** 0 if `given` lies within `claimed`, 1 if later, -1 if earlier, and undefined if it is too vague to tell. */
function compare(given: DateParts, claimed: DateParts, years: Set<number>): number | undefined {
  const known = widened(given);
  // "March 15" takes its year from elsewhere in the evidence.
  const isWithinYear = (claimed.half ?? claimed.quarter ?? claimed.month) !== undefined;
  if (isWithinYear && known.half && claimed.year && years.has(claimed.year)) known.year ??= claimed.year;
  for (const part of LARGEST_FIRST) {
    const [wanted, found] = [claimed[part], known[part]];
    if (wanted === undefined || wanted === found) continue;
    return found === undefined ? undefined : Math.sign(found - wanted);
  }
  return 0;
}

function comparisons(claimed: Quantity, given: Quantity, years: Set<number>): (number | undefined)[] {
  return (claimed.dates ?? []).flatMap((date) => (given.dates ?? []).map((other) => compare(other, date, years)));
}

/** Whether the evidence's date is the claim's, or a more precise one. `years` are all that the evidence names. */
export function statesDate(claimed: Quantity, given: Quantity, years: Set<number>): boolean {
  return comparisons(claimed, given, years).includes(0);
}

/** Whether the claim says "before" or "after" a date, and the evidence's date is so. */
export function meetsDateBound(claimed: Quantity, given: Quantity, years: Set<number>): boolean {
  return claimed.bound !== undefined && comparisons(claimed, given, years).includes(directionOf(claimed.bound));
}

/** Whether the evidence's date has every part that the claim's has, and so could stand in its place. */
export function isRivalDate(claimed: Quantity, given: Quantity, years: Set<number>): boolean {
  return comparisons(claimed, given, years).some((order) => order !== undefined);
}
