import { groupBy, pack, sum, unique } from '../../../text/collections.ts';
import { estimateTokens } from '../../../text/estimate-tokens.ts';
import { withoutFigures } from '../../../text/figures.ts';
import { findQuantities } from '../../../text/quantities/index.ts';
import { jaccard } from '../../../text/similarity.ts';
import { keywords } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { neighbourFinder } from './neighbours.ts';

const TOKENS_A_SET = 8000;
const FACTS_A_CLUSTER = 60;
/** The new facts share this many looks at the index, so that the time does not grow with the square of their number. */
const REACH = { inAll: 200_000_000, least: 1000 };
/** The least share of words, figures aside, that two facts must have in common to be shown together. */
const ALIKE = { withAnAnswer: 0.3, otherwise: 0.6 };

/**
 * The sets of facts that the model compares. The answers go in one set if they fit and one is new, since one point may
 * come in wholly different words. Any other fact is shown only beside those of other sources that share its words.
 */
export function shortlist(facts: FactView[]): number[][] {
  const size = (indexes: number[]): number => sum(indexes.map((index) => estimateTokens(facts[index]!.text) + 8));
  const clusters = new Map<number, number[]>();
  const join = (members: number[]): void => {
    for (const member of members) clusters.set(member, members);
  };

  const answers = [...facts.keys()].filter((index) => facts[index]!.grade === 'direct' && !facts[index]!.row);
  const sources = new Set(answers.map((index) => facts[index]!.source.id));
  const hasNewAnswer = answers.some((index) => facts[index]!.isNew && facts[index]!.was === undefined);
  const together = hasNewAnswer && sources.size > 1 && size(answers) <= TOKENS_A_SET;
  if (together) join(answers);

  const pairs = alikePairs(facts);
  for (const { at, other } of pairs) {
    const [ours, theirs] = [at, other].map((index) => clusters.get(index) ?? [index]) as [number[], number[]];
    const members = [...ours, ...theirs];
    if (ours !== theirs && (members.length <= FACTS_A_CLUSTER || (together && size(members) <= TOKENS_A_SET))) {
      join(members);
    }
  }
  // What very many sources say in the same words overflows its cluster. The rest meet one of its members in turn.
  const spilled = groupBy(
    pairs.filter(({ at, likeness }) => likeness === 1 && !clusters.has(at)),
    ({ at }) => at,
  );
  const further = [...groupBy(spilled.values(), ([first]) => first!.other)].flatMap(([member, rest]) =>
    pack(
      rest.map(([first]) => first!.at),
      TOKENS_A_SET,
      (at) => size([at]),
    ).map((part) => [member, ...part]),
  );
  return [unique([...clusters.values()]), further]
    .flatMap((groups) => pack(groups, TOKENS_A_SET, size))
    .map((set) => unique(set.flat()).sort((a, b) => a - b));
}

/** The likest first. One of each pair is new. */
function alikePairs(facts: FactView[]): { at: number; other: number; likeness: number }[] {
  const newCount = facts.filter(({ isNew }) => isNew).length;
  if (newCount === 0) return [];
  const texts = facts.map(({ text }) => withoutFigures(text));
  const neighboursOf = neighbourFinder(texts, Math.max(REACH.least, Math.floor(REACH.inAll / newCount)));
  const wordsOf = (at: number): Set<string> => new Set(keywords(texts[at]!));
  // Read from the facts themselves, for every text that a search meets, these would cost many times the search.
  const sourceNumbers = new Map(facts.map(({ source }, at) => [source.id, at]));
  const sourceOf = facts.map(({ source }) => sourceNumbers.get(source.id));
  const isShared = facts.map(({ sourceCount }) => sourceCount > 1);
  const isContext = facts.map(({ grade }) => grade === 'contextual');
  const pairs = facts.flatMap((fact, at) => {
    if (!fact.isNew) return [];
    const mayBear = (other: number): boolean =>
      other !== at && (sourceOf[at] !== sourceOf[other] || isShared[other]!) && !(isContext[at] && isContext[other]);
    const words = wordsOf(at);
    const leastFor = ({ grade }: FactView): number =>
      fact.grade === 'direct' || grade === 'direct' ? ALIKE.withAnAnswer : ALIKE.otherwise;
    return neighboursOf(at, mayBear)
      .map((other) => ({ at, other, likeness: jaccard(words, wordsOf(other)) }))
      .filter(({ other, likeness }) => likeness >= leastFor(facts[other]!) && isOpen(fact, facts[other]!));
  });
  return pairs.sort((a, b) => b.likeness - a.likeness);
}

/**
 * Two facts that were about different things still are when one's figure changes. The question is open again only if
 * the other gives the old figure or the new.
 */
function isOpen({ was, text }: FactView, other: FactView): boolean {
  if (was === undefined) return true;
  const valuesIn = (words: string): number[] => findQuantities(words).map(({ value }) => value);
  const [before, now] = [valuesIn(was), valuesIn(text)];
  const changed = [...before, ...now].filter((value) => before.includes(value) !== now.includes(value));
  return valuesIn(`${other.was ?? ''}\n${other.text}`).some((value) => changed.includes(value));
}
