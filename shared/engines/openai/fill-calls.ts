/**
 * Cuts a list into runs, in order, each as long as `fits` and `maxItems` allow and never empty. The result depends on
 * the list alone, so the same items always share a call. Runs are measured whole, because items share text.
 */
export function fillCalls<Item>(items: Item[], maxItems: number, fits: (run: Item[]) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (let start = 0; start < items.length;) {
    let longestFit = 1;
    let ceiling = Math.min(maxItems, items.length - start);
    for (let length = ceiling; longestFit < ceiling; length = Math.ceil((longestFit + ceiling) / 2)) {
      if (fits(items.slice(start, start + length))) longestFit = length;
      else ceiling = length - 1;
    }
    runs.push(items.slice(start, start + longestFit));
    start += longestFit;
  }
  return runs;
}

export function halves<Item>(items: Item[]): Item[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}
