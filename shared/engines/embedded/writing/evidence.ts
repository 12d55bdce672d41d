import { groupBy, sum, unique } from '../../../text/collections.ts';
import { rarity } from '../../../text/search.ts';
import { keywords } from '../../../text/words.ts';
import type { Candidate } from '../../writing-tasks.ts';

/** A candidate, with the terms by which it is scored. */
export interface Entry {
  candidate: Candidate;
  index: number;
  terms: Set<string>;
  /** The terms of its heading, and of its source's title. Entries share these sets. */
  headingTerms: Set<string>;
  titleTerms: Set<string>;
  /** Its place among the entries of its source, and that of a row in its table. */
  position: number;
  rowNumber: number;
}

export interface Evidence {
  entries: Entry[];
  /** Each source's entries, in reading order. */
  bySource: Entry[][];
  /** How many entries hold a term. */
  holders(term: string): number;
  /** How much a term tells: the rarer, the more. */
  weight(term: string): number;
  /** From 0 to 1: how widely the sources use a term. */
  spread(term: string): number;
}

export function readEvidence(candidates: Candidate[]): Evidence {
  const labels = new Map<string, Set<string>>();
  const termsOf = (label: string): Set<string> =>
    labels.get(label) ?? labels.set(label, new Set(keywords(label))).get(label)!;
  const entries = candidates.map((candidate, index) => ({
    candidate,
    index,
    terms: new Set(keywords(candidate.text)),
    headingTerms: termsOf(candidate.heading ?? ''),
    titleTerms: termsOf(candidate.source.title),
    position: 0,
    rowNumber: 0,
  }));

  const bySource = [...groupBy(entries, (entry) => entry.candidate.source.id).values()];
  for (const group of bySource) {
    group.sort((a, b) => a.candidate.source.offset - b.candidate.source.offset);
    group.forEach((entry, position) => {
      const before = group[position - 1];
      entry.position = position;
      if (before && tableOf(entry.candidate) && tableOf(entry.candidate) === tableOf(before.candidate))
        entry.rowNumber = before.rowNumber + 1;
    });
  }

  const inEntries = tally(entries.map((entry) => entry.terms));
  const inSources = tally(bySource.map((group) => unique(group.flatMap((entry) => [...entry.terms]))));
  const holders = (term: string): number => inEntries.get(term) ?? 0;
  return {
    entries,
    bySource,
    holders,
    weight: (term) => rarity(Math.max(1, holders(term)), entries.length + 1),
    spread: (term) => Math.log(inSources.get(term) ?? 1) / Math.log(bySource.length + 1),
  };
}

/** Equal for the rows of one table, and undefined for anything else. */
export function tableOf({ row, source, heading }: Pick<Candidate, 'row' | 'source' | 'heading'>): string | undefined {
  return row && [source.id, heading, ...row.columns].join('\t');
}

/** In how many of the groups each term occurs. */
export function tally(groups: Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const group of groups) for (const term of group) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

export function mean(numbers: number[]): number {
  return numbers.length === 0 ? 0 : sum(numbers) / numbers.length;
}

/** The items with the highest scores, best first. Ties keep their order. */
export function top<Item>(items: Item[], limit: number, score: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, value: score(item) }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value)
    .slice(0, limit)
    .map(({ item }) => item);
}
