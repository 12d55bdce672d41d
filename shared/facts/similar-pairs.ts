import { groupBy, unique } from '../text/collections.ts';
import { findQuantities, type Quantity } from '../text/quantities/index.ts';
import { jaccard } from '../text/similarity.ts';
import { isNegated, keywords } from '../text/words.ts';
import { withoutFigures } from '../text/figures.ts';
import type { Pooled } from './pool.ts';

// These caps keep the search linear in the number of facts.
const RAREST_WORDS = 6;
const FACTS_A_WORD = 30;
const CANDIDATES = 12;
const PAIRS_A_FACT = 2;

const ALIKE = 0.5;
// A conflict that is missed costs more than a question that is wasted.
const ALIKE_WITH_RIVAL_FIGURES = 0.3;

interface Profile {
  words: string[];
  /** Undefined if it has several. */
  onlySource: string | undefined;
  text: string;
  /** Found when first needed. */
  quantities?: Quantity[];
}

/** Pairs of facts from different sources that may say the same or may conflict. One of each pair is fresh. */
export function similarPairs(pool: Pooled[]): [number, number][] {
  if (!pool.some((fact) => fact.fresh)) return [];
  const profiles = pool.map(profileOf);
  const postings = postingsOf(profiles, pool);

  const pairs = new Map<string, [number, number]>();
  for (const [index, profile] of profiles.entries()) {
    if (!pool[index]!.fresh) continue;
    const words = new Set(profile.words);
    const sharers = profile.words
      .map((word) => postings.get(word)!)
      .filter((list) => list.length > 1)
      .sort((a, b) => a.length - b.length)
      .slice(0, RAREST_WORDS)
      .flatMap((list) => list.slice(0, FACTS_A_WORD));
    const closest = [...groupBy(sharers, (sharer) => sharer)]
      .filter(([other]) => areApart(profile, profiles[other]!) && (matters(pool[index]!) || matters(pool[other]!)))
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, CANDIDATES)
      .map(([other]) => ({ other, score: jaccard(words, new Set(profiles[other]!.words)) }))
      .filter(
        ({ other, score }) => isWorthAsking(profile, profiles[other]!, score) && isOpen(pool[index]!, pool[other]!),
      )
      .sort((a, b) => b.score - a.score)
      .slice(0, PAIRS_A_FACT);
    for (const { other } of closest) {
      const pair: [number, number] = [Math.min(index, other), Math.max(index, other)];
      pairs.set(pair.join(), pair);
    }
  }
  return [...pairs.values()];
}

/** Facts whose quantities or polarity differ never merge, whatever an engine says. */
export function mayMerge(a: string, b: string): boolean {
  const keys = (text: string): string =>
    unique(findQuantities(text).map(({ key }) => key))
      .sort()
      .join();
  return keys(a) === keys(b) && isNegated(a) === isNegated(b);
}

/** The facts that hold each word of a fresh one. */
function postingsOf(profiles: Profile[], pool: Pooled[]): Map<string, number[]> {
  const postings = new Map<string, number[]>();
  for (const [index, { words }] of profiles.entries()) {
    if (pool[index]!.fresh) for (const word of words) postings.set(word, []);
  }
  for (const [index, { words }] of profiles.entries()) for (const word of words) postings.get(word)?.push(index);
  return postings;
}

function profileOf({ mentions }: Pooled): Profile {
  const { source, text, wording, setting = [] } = mentions[0]!;
  return {
    words: unique(keywords(withoutFigures([...(wording ? [] : setting.slice(0, 1)), text].join(' ')))),
    onlySource: mentions.every((mention) => mention.source === source) ? source : undefined,
    text,
  };
}

/**
 * Two facts that were about different things still are when one's figure changes. The question is open again only if
 * the other gives the old figure or the new.
 */
function isOpen({ refiguredFrom, mentions }: Pooled, other: Pooled): boolean {
  if (refiguredFrom === undefined) return true;
  const valuesIn = (text: string): number[] => findQuantities(text).map(({ value }) => value);
  const [before, now] = [valuesIn(refiguredFrom), valuesIn(mentions[0]!.text)];
  const changed = [...before, ...now].filter((value) => before.includes(value) !== now.includes(value));
  return valuesIn(`${other.refiguredFrom ?? ''}\n${other.mentions[0]!.text}`).some((value) => changed.includes(value));
}

function matters({ grade, relevance }: Pooled): boolean {
  return relevance === 'High' || grade === 'supporting';
}

function areApart(a: Profile, b: Profile): boolean {
  return a !== b && (a.onlySource === undefined || a.onlySource !== b.onlySource);
}

function isWorthAsking(a: Profile, b: Profile, score: number): boolean {
  if (score >= ALIKE) return true;
  if (score < ALIKE_WITH_RIVAL_FIGURES) return false;
  const [ours, theirs] = [a, b].map((profile) => (profile.quantities ??= findQuantities(profile.text)));
  const only = (these: Quantity[], those: Quantity[]): Quantity[] =>
    these.filter(({ key, kind }) => kind !== 'name' && !those.some((other) => other.key === key));
  const rivals = only(theirs!, ours!);
  return (
    isNegated(a.text) !== isNegated(b.text) ||
    only(ours!, theirs!).some(({ kind, unit }) => rivals.some((other) => other.kind === kind && other.unit === unit))
  );
}
