import { sum } from '../../../text/collections.ts';

/** In how many of the groups each term occurs. */
export function tally(groups: Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const group of groups) for (const term of group) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

export function mean(numbers: number[]): number {
  return numbers.length === 0 ? 0 : sum(numbers) / numbers.length;
}

/** The items that score highest, and above zero, best first. Ties keep their order. */
export function top<Item>(items: Item[], limit: number, score: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, value: score(item) }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value)
    .slice(0, limit)
    .map(({ item }) => item);
}
