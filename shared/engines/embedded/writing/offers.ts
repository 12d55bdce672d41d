import { best, groupBy, sum, tally, top, unique } from '../../../text/collections.ts';
import { type FactView, seriesOf } from '../../fact-view.ts';
import { placeOf, wordsShown } from '../passages.ts';
import type { SearchQuery } from '../questions.ts';
import { answerAmong, bearingOf, bearingOn, isWeak, lacksAnswer } from './bearing.ts';
import type { Candidate, Search } from './signals.ts';
import { WEIGHTS } from './weights.ts';

export interface PickedFact {
  group: number[];
  /** The index of the query that it answers best. */
  query: number;
  /** Its share of the chance of being the answer, over all queries. */
  value: number;
  /** How directly it answers that query. */
  bearing: number;
  /** Its question has no good match, and this is among the closest. */
  isWeak?: boolean;
  /** It is the most direct answer to its question. */
  isAnswer?: boolean;
  side?: string;
  /** Topics that have no passage of their own, because this is their best too. */
  alsoFor?: number[];
  /** How well it would open its section: by its bearing on the whole task, or 0 if its question would still be a gap. */
  opens: number;
}

const CLOSEST_SHOWN = 2;
/** A passage is dropped when a query's best is this many times likelier. */
const LEAST_ODDS = 1 / 40;
/** From 0 to 1: how far the sources' chances are evened out, so that a short one is heard. */
const SOURCE_TURN = 0.2;

/** The passages worth showing, each under the query that it answers best. A table's rows stay together. */
export function offersOf(queries: SearchQuery[], found: Search, facts: FactView[]): PickedFact[] {
  const wholeOf = ({ group: [at] }: Pick<Candidate, 'group'>): string | number =>
    facts[at!]!.row ? [facts[at!]!.source.id, placeOf(facts[at!]!), ...facts[at!]!.row!.columns].join() : at!;
  const all = found.candidates.flatMap((list, query) => offersFor(list, query, queries[query]!, found, facts));
  const wholes = groupBy(all, wholeOf);
  const fit = ({ bearing, isAnswer }: PickedFact): number => bearing + (isAnswer ? 100 : 0);
  // Rows bear most on the question that names them, so a table goes where it has least competition.
  const homeOf = (same: PickedFact[]): number =>
    best(same, (one) => (facts[one.group[0]!]!.row ? one.value : fit(one)))!.query;
  const offers: PickedFact[] = Array.from(groupBy(all, ({ group }) => group).values(), (same) => ({
    ...best(same, fit)!,
    query: homeOf(wholes.get(wholeOf(same[0]!))!),
    value: sum(same.map(({ value }) => value)),
  }));
  for (const [query, { topic, share }] of queries.entries()) {
    if (share < 1 || offers.some((one) => queries[one.query]!.topic === topic)) continue;
    const own = best(all, (one) => (one.query === query && !one.isWeak ? one.value : 0), Number.MIN_VALUE);
    const host = offers.find(({ group }) => group === own?.group);
    const left = found.candidates[query]!.filter((one) => !offers.some((other) => wholeOf(other) === wholeOf(one)));
    if (host) host.alsoFor = [...(host.alsoFor ?? []), topic!];
    else offers.push(...closest(left, query, facts));
  }
  return offers;
}

/** The chance that each candidate is the answer, if one of them is. */
function chances(candidates: Candidate[], agreement: number): number[] {
  const weight = (name: string): number => (1 - agreement) * WEIGHTS[name]![0] + agreement * WEIGHTS[name]![1];
  const odds = candidates.map(({ signals }) =>
    Math.exp(sum(Object.entries(signals).map(([name, value]) => weight(name) * value))),
  );
  const total = sum(odds);
  return odds.map((value) => value / total);
}

/** For a query with no good match. A source's word that it leaves the matter out comes before all else. */
function closest(list: Candidate[], query: number, facts: FactView[]): PickedFact[] {
  const disclaimers = list.filter(({ match }) => match.aside === 'disclaimer');
  const closeness = (one: Candidate): number =>
    Math.exp(bearingOf(one) + one.signals.telling!) / (40 + wordsShown(facts[one.group[0]!]!)) ** 2;
  const [shown, bearing] = disclaimers.length > 0 ? [disclaimers, Infinity] : [list, -Infinity];
  return top(shown, CLOSEST_SHOWN, closeness).map(({ group }, at) => ({
    group,
    query,
    value: 0.2 / 4 ** at,
    bearing,
    isWeak: true,
    opens: 1,
  }));
}

function offersFor(
  list: Candidate[],
  query: number,
  { text, share }: SearchQuery,
  { agreement }: Search,
  facts: FactView[],
): PickedFact[] {
  const matches = list.map(({ match }) => match);
  if (lacksAnswer(text, matches)) return share < 1 ? [] : closest(list, query, facts);
  const isOfOneSide = list.some(({ side }) => side && text.includes(side));
  const sided = list.filter(
    ({ side, match }) => agreement < 0.5 && side && !isWeak(match) && (!isOfOneSide || text.includes(side)),
  );
  const ofSides = groupBy(sided, ({ side }) => side);
  // Where the task names several rows of a table, the rest are not asked for.
  const named = tally(list.map(({ signals, group }) => (signals.named ? [placeOf(facts[group[0]!]!)] : [])));
  const isIndexed = ({ signals, group: [at] }: Candidate): boolean =>
    !!facts[at!]!.row && !signals.named && (named.get(placeOf(facts[at!]!)) ?? 0) > 2;
  const near = unique([list, ...ofSides.values()].flatMap((own) => bearingOn(own, agreement))).filter(
    (one) => !isIndexed(one),
  );
  // One side alone is no answer to a comparison.
  const plain = (ofSides.size > 1 ? [...ofSides.values()] : [near]).flatMap(
    (own) => answerAmong(own, text, facts) ?? [],
  );
  const answers = share < 1 || agreement > 0.5 || (ofSides.size > 1 && plain.length < 2) ? [] : plain;
  const own = chances(near, agreement);
  // Each source has a turn, and each side of a comparison an equal one.
  const turns = groupBy(near.keys(), (at) => near[at]!.side ?? seriesOf(facts[near[at]!.group[0]!]!.source));
  const values = [...own];
  for (const [turn, members] of turns) {
    const held = sum(members.map((at) => own[at]!));
    for (const at of members) values[at] = own[at]! / held ** ((1 - agreement) * (ofSides.has(turn) ? 1 : SOURCE_TURN));
  }
  const [total, most] = [sum(values), Math.max(...values)];
  return near.flatMap((candidate, at) => {
    const [{ group }, isAnswer] = [candidate, answers.includes(candidate)];
    const side = sided.includes(candidate) ? candidate.side : undefined;
    if (values[at]! < most * LEAST_ODDS && !isAnswer) return [];
    const opens =
      share === 1 && !isWeak(candidate.match) ? Math.min(1, Math.exp(candidate.signals.taskMeaning!) / 4) : 0;
    return { group, query, value: (share * values[at]!) / total, bearing: bearingOf(candidate), isAnswer, side, opens };
  });
}
