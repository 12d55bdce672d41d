import type { PairVerdict } from '../engines/writing-tasks.ts';
import { byId, unique } from '../text/collections.ts';
import { describe } from './describe.ts';
import type { Fact, Mention } from './fact.ts';
import { absorb, positionOf, type Pooled } from './pool.ts';
import type { StoredSource } from './report.ts';
import { mayMerge } from './similar-pairs.ts';

interface Comparison {
  pair: [number, number];
  verdict: PairVerdict;
}

interface Settled {
  facts: Fact[];
  /** The id that each absorbed fact lives on under. */
  mergedInto: Map<string, string>;
  lastFactNumber: number;
}

/** Merges what says the same, gives new facts their ids in source order, and records conflicts. */
export function settleFacts(
  pool: Pooled[],
  comparisons: Comparison[],
  previous: { facts: Map<string, Fact>; lastFactNumber: number },
  sources: Map<string, StoredSource>,
): Settled {
  const rootOf = mergeSame(pool, comparisons);
  const survivors = pool.filter((_, index) => rootOf(index) === index);
  let { lastFactNumber } = previous;
  for (const fact of survivors) fact.id ??= `f${++lastFactNumber}`;
  const mergedInto = new Map(survivors.flatMap(({ id, absorbed }) => absorbed.map((lost) => [lost, id!])));

  const facts = survivors.map(({ id, grade, relevance, salience, topic, mentions }): Fact => {
    const ordered = currentFirst(mentions, sources);
    const old = previous.facts.get(id!);
    const unchanged =
      old && old.text === ordered[0]!.text && String(old.mentions[0]!.setting) === String(ordered[0]!.setting);
    const { text, time, entities, specificity } = unchanged ? old : describe(ordered[0]!);
    const placed = { id: id!, text, grade, relevance, salience, specificity, time, entities, topic };
    return { ...placed, mentions: ordered, rivals: [], standing: 'current' };
  });

  // A conflict stands until one of its sides changes, and then the pair is compared anew.
  const standing = new Set(pool.filter(({ id, fresh }) => id && !fresh).map(({ id }) => id!));
  const idAt = (index: number): string => pool[rootOf(index)]!.id!;
  const conflicts = [
    ...[...previous.facts.values()]
      .flatMap(({ id, rivals }) => rivals.map((rival) => [id, rival]))
      .filter((pair) => pair.every((id) => standing.has(id)))
      .map((pair) => pair.map((id) => mergedInto.get(id) ?? id)),
    ...comparisons.filter(({ verdict }) => verdict === 'conflict').map(({ pair }) => pair.map(idAt)),
  ];
  recordConflicts(byId(facts), conflicts, sources);
  return { facts, mergedInto, lastFactNumber };
}

/** Returns the lookup from a fact's index to that of the fact that it became part of. */
function mergeSame(pool: Pooled[], comparisons: Comparison[]): (index: number) => number {
  const parents = pool.map((_, index) => index);
  const rootOf = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  for (const { pair, verdict } of comparisons) {
    // The pool has the oldest first.
    const [older, younger] = pair.map(rootOf).sort((a, b) => a - b) as [number, number];
    if (verdict !== 'same' || older === younger) continue;
    if (!mayMerge(pool[older]!.mentions[0]!.text, pool[younger]!.mentions[0]!.text)) continue;
    absorb(pool[older]!, pool[younger]!);
    parents[younger] = older;
  }
  return rootOf;
}

/** The first mention gives a fact its words and its evidence. */
function currentFirst(mentions: Mention[], sources: Map<string, StoredSource>): Mention[] {
  const isSuperseded = ({ source }: Mention): number => Number(sources.get(source)!.superseded ?? false);
  const distinct = new Map<string, Mention>();
  for (const mention of mentions) if (!distinct.has(positionOf(mention))) distinct.set(positionOf(mention), mention);
  return [...distinct.values()].sort((a, b) => isSuperseded(a) - isSuperseded(b));
}

function recordConflicts(facts: Map<string, Fact>, conflicts: string[][], sources: Map<string, StoredSource>): void {
  for (const [a, b] of conflicts.map((pair) => pair.map((id) => facts.get(id)))) {
    if (!a || !b || a === b) continue;
    a.rivals = unique([...a.rivals, b.id]);
    b.rivals = unique([...b.rivals, a.id]);
  }
  const sourcesOf = (fact: Fact): StoredSource[] => fact.mentions.map(({ source }) => sources.get(source)!);
  const live = (fact: Fact): StoredSource[] => sourcesOf(fact).filter(({ superseded }) => !superseded);
  for (const fact of facts.values()) {
    const outdone = (rival: Fact): boolean =>
      live(rival).some((newer) => live(fact).every((older) => isBefore(older.date, newer.date)));
    if (live(fact).length === 0) fact.standing = 'superseded';
    else if (fact.rivals.some((id) => outdone(facts.get(id)!))) fact.standing = 'earlier';
  }
}

/** "2024" is not before "2024-06". */
function isBefore(a: string | undefined, b: string | undefined): boolean {
  return !!a && !!b && a.slice(0, b.length) < b.slice(0, a.length);
}
