import { best, groupBy, unique } from './collections.ts';
import { cosine } from './similarity.ts';
import { keywords } from './words.ts';

/** Agglomeration is cubic, so only this many texts take part. The rest join the cluster of their nearest. */
const SEEDS = 300;

/**
 * The cluster of each text, by average-linkage agglomeration of the first ones. Likeness is the cosine of the unit
 * vectors if there are any, and otherwise that of the texts' rarer words.
 */
export function clusterTexts(texts: string[], count: number, vectors?: Float32Array[]): number[] {
  const likeness = vectors ? (a: number, b: number): number => cosine(vectors[a]!, vectors[b]!) : wordLikeness(texts);
  const seeds = [...texts.keys()].slice(0, SEEDS);
  const links = seeds.map((a) => seeds.map((b) => likeness(a, b)));
  const clusters = new Map(seeds.map((seed) => [seed, [seed]]));

  while (clusters.size > count) {
    const open = [...clusters.keys()];
    const nearest = (a: number): [number, number] => [a, best(open, (b) => (a === b ? -Infinity : links[a]![b]!))!];
    const [kept, gone] = best(open.map(nearest), ([a, b]) => links[a]![b]!)!;
    const [ours, theirs] = [clusters.get(kept)!, clusters.get(gone)!];
    for (const other of open) {
      const total = links[kept]![other]! * ours.length + links[gone]![other]! * theirs.length;
      links[kept]![other] = links[other]![kept] = total / (ours.length + theirs.length);
    }
    clusters.set(kept, [...ours, ...theirs]).delete(gone);
  }

  const clusterOf = new Map([...clusters].flatMap(([cluster, members]) => members.map((member) => [member, cluster])));
  return texts.map((_, index) => clusterOf.get(index) ?? clusterOf.get(best(seeds, (seed) => likeness(index, seed))!)!);
}

function wordLikeness(texts: string[]): (a: number, b: number) => number {
  const words = texts.map((text) => unique(keywords(text)));
  const uses = groupBy(words.flat(), (word) => word);
  const weights = words.map((list) => {
    const rarities = list.map((word) => Math.log(texts.length / uses.get(word)!.length));
    const norm = Math.hypot(...rarities) || 1;
    return new Map(list.map((word, index) => [word, rarities[index]! / norm]));
  });
  return (a, b) => words[a]!.reduce((total, word) => total + weights[a]!.get(word)! * (weights[b]!.get(word) ?? 0), 0);
}
