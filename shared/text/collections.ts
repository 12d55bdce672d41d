export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function byId<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** NaN for no numbers. */
export function mean(numbers: number[]): number {
  return sum(numbers) / numbers.length;
}

/** In how many of the groups each term occurs. */
export function tally<Key>(groups: Iterable<Key>[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const group of groups) for (const term of group) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

export function unique<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}

/** The first item with the highest score, if that reaches `least`. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number, least = -Infinity): Item | undefined {
  let found: { item: Item; score: number } | undefined;
  for (const item of items) {
    const value = score(item);
    if (value >= least && (!found || value > found.score)) found = { item, score: value };
  }
  return found?.item;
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

/** Cuts a list, in order, into runs whose sizes add up to `limit` at most. A larger item is a run of its own. */
export function pack<Item>(items: Item[], limit: number, sizeOf: (item: Item) => number = () => 1): Item[][] {
  const runs: Item[][] = [];
  let room = -1;
  for (const item of items) {
    const size = sizeOf(item);
    if (size > room) {
      runs.push([]);
      room = limit;
    }
    runs.at(-1)!.push(item);
    room -= size;
  }
  return runs;
}

export function sameCells(a: string[] | undefined, b: string[] | undefined): boolean {
  return a !== undefined && a.length === b?.length && a.every((cell, index) => cell === b[index]);
}

/** How many items at the start pass the test, given that none after them does. */
export function countWhile<Item>(items: Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In standard deviations from the mean. */
export function standardised(values: number[]): number[] {
  const average = mean(values);
  const spread = Math.sqrt(mean(values.map((value) => (value - average) ** 2)));
  // Among a handful of values, a difference that is small in itself must not be blown up.
  return values.map((value) => Math.min(5, (value - average) / (spread + 1 / values.length)));
}
