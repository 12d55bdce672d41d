import { groupBy, sum, unique } from '../../../text/collections.ts';
import { countWords, keywords } from '../../../text/words.ts';
import { type FactView, seriesOf } from '../../fact-view.ts';
import type { TextModels } from '../models/index.ts';
import { wordsOf } from '../passages.ts';
import { type Contrast, contrastOf, addsAFigure, nameOthers, ownWords, rivalFigures } from './contrast.ts';
import { copiesIn, extractsIn } from './copies.ts';
import { type Likeness, likenessOf } from './likeness.ts';
import { restatementTest } from './restatements.ts';
import { subjectTest } from './subjects.ts';

export interface Doubt {
  pair: [number, number];
  contrast: Exclude<Contrast, 'case'>;
}

export interface Repeats {
  /** Every fact is in one group. The first of a group is the wording that the others are nearest to. */
  groups: number[][];
  /** Pairs that are alike, and may say the same or may conflict. */
  doubts: Doubt[];
  /** Pairs that are not merged, but whose first adds nothing to the second. */
  echoes: [number, number][];
  likeness: Likeness;
  /** The facts that say nearly the same as this one, but of other subjects: one for each. */
  counterparts(fact: number): Promise<number[]>;
  restates: ReturnType<typeof restatementTest>;
}

interface Member {
  other: number;
  score: number;
  contrast: Doubt['contrast'];
}

const ALIKE = 0.5;
const ECHO = 0.62;
const NEARLY_THE_SAME = 0.8;
const SPECIFIC_WORDS = 11;
/** Two loose paraphrases may be two points. A point that this many sources make in their own words is one. */
export const CHORUS = 3;
const CHORUS_SHARE = 0.05;
/** A fact that has this many look-alikes about other things is a line of a form, and no more are tried. */
const MOST_MISSES = 4;

/** Groups the facts that make one point, around those with the most look-alikes. Only `seeds` may start a group. */
export async function findRepeats(facts: FactView[], models: TextModels, seeds = [...facts.keys()]): Promise<Repeats> {
  const words = facts.map(wordsOf);
  const likeness = likenessOf(words, await models.embed(words));
  const differInSubject = subjectTest(facts, models);
  const alike = new Map(
    seeds.map((seed) => {
      const near = likeness.near(seed).map((other) => ({ other, score: likeness.between(seed, other) }));
      return [seed, near.filter(({ score }) => score > ALIKE).sort((a, b) => b.score - a.score)];
    }),
  );
  const pull = (seed: number): number => sum(alike.get(seed)!.map(({ score }) => score - ALIKE));

  const stars: { leader: number; members: Member[]; isChorus: boolean }[] = [];
  const [leaders, taken] = [new Set<number>(), new Map<number, number>()];
  const echoes = extractsIn(facts);
  for (const [a, b] of copiesIn(facts)) if (!(await differInSubject(facts[a]!, facts[b]!))) echoes.push([a, b]);
  for (const leader of seeds.toSorted((a, b) => pull(b) - pull(a))) {
    if (taken.has(leader)) continue;
    leaders.add(leader);
    const members: Member[] = [];
    let misses = 0;
    for (const { other, score } of alike.get(leader)!) {
      const [a, b] = [facts[leader]!, facts[other]!];
      if (leaders.has(other) || (taken.get(other) ?? 0) >= score || (a.row && a.source.id === b.source.id)) continue;
      if (misses > MOST_MISSES + members.length * 2) break;
      const contrast = await contrastOf(a, b, models.embed);
      const isCopy = a.text === b.text && a.source.id !== b.source.id && countWords(a.text) > SPECIFIC_WORDS;
      // A document that is about neither of two subjects must not tie them together.
      const last = facts[members.at(-1)?.other ?? leader]!;
      if ((contrast === 'case' && !isCopy) || (await differInSubject(a, b)) || (await differInSubject(last, b)))
        misses++;
      else if (contrast === 'case') echoes.push([leader, other], [other, leader]);
      else members.push({ other, score, contrast });
    }
    const plain = members.filter(({ contrast }) => contrast === 'none').map(({ other }) => other);
    const isChorus = unique([leader, ...plain].map((at) => facts[at]!.source.id)).length >= CHORUS;
    for (const member of members) if (isSame(facts[leader]!, member, isChorus)) taken.set(member.other, member.score);
    stars.push({ leader, members, isChorus });
  }

  // Where sources seldom repeat each other, a chorus is more likely one form of words used for several cases.
  const sung = sum(stars.map(({ members, isChorus }) => (isChorus ? members.length + 1 : 0)));
  const trustsChorus = sung >= CHORUS_SHARE * seeds.length;
  const leaderOf = new Map<number, number>();
  const doubts: Doubt[] = [];
  for (const { leader, members, isChorus } of stars) {
    for (const member of members) {
      const { other, score, contrast } = member;
      if (isSame(facts[leader]!, member, isChorus && trustsChorus)) leaderOf.set(other, leader);
      else doubts.push({ pair: [leader, other], contrast });
      if (contrast === 'none' && score > ECHO && !leaderOf.has(other))
        echoes.push(...orders(leader, other).filter(([a, b]) => addsNothing(words[a]!, words[b]!)));
    }
  }
  const leadersFirst = [...facts.keys()].sort((a, b) => Number(leaderOf.has(a)) - Number(leaderOf.has(b)));
  const areOfOthers = async (a: FactView, b: FactView): Promise<boolean> =>
    a.source.id !== b.source.id &&
    // Minutes that come back to a matter are no comparison, as yearly figures are.
    (seriesOf(a.source) !== seriesOf(b.source) ||
      rivalFigures(a.text, b.text).some(([{ kind }]) => kind === 'number')) &&
    (nameOthers(a.text, b.text) || differInSubject(a, b));
  const counterparts = async (fact: number): Promise<number[]> => {
    const found: number[] = [];
    for (const other of likeness.near(fact).filter((one) => likeness.between(fact, one) > ALIKE)) {
      const differs = await Promise.all([fact, ...found].map((one) => areOfOthers(facts[one]!, facts[other]!)));
      if (differs.every(Boolean)) found.push(other);
    }
    return found;
  };
  return {
    counterparts,
    restates: restatementTest(facts, likeness, differInSubject),
    groups: [...groupBy(leadersFirst, (at) => leaderOf.get(at) ?? at).values()],
    doubts,
    echoes,
    likeness,
  };
}

/** Outside a chorus the words must be nearly the same, and say enough: "The appeal failed" is true of many cases. */
function isSame({ text }: FactView, { score, contrast }: Member, isChorus: boolean): boolean {
  if (isChorus) return contrast === 'none' || contrast === 'word';
  const isSpecific = countWords(text) > SPECIFIC_WORDS || /\d|.\p{Lu}/u.test(text);
  return contrast === 'none' && score > NEARLY_THE_SAME && isSpecific;
}

function orders(a: number, b: number): [number, number][] {
  return [
    [a, b],
    [b, a],
  ];
}

function addsNothing(text: string, other: string): boolean {
  return ownWords(text, other).length <= keywords(text).length / 3 && !addsAFigure(text, other);
}
