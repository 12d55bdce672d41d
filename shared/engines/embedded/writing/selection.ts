import { groupBy } from '../../../text/collections.ts';
import { containment } from '../../../text/similarity.ts';
import { isNegated } from '../../../text/words.ts';
import type { Placement } from '../../writing-tasks.ts';
import type { Entry } from './evidence.ts';
import type { Scored } from './scoring.ts';

/** About how many statements a brief holds. A table row takes less room than a sentence. */
const BRIEF_SIZE = 45;
const MAX_SECTION_SIZE = 12;
const QUESTION_SIZE = 7;
const FACET_SIZE = 2;
/** So many more of each group are graded as supporting, if they come near its bar. */
const RESERVES = 6;
const RESERVE_SHARE = 0.8;
const ROW_SIZE = 0.4;
const SHORTLIST = 150;

const DIRECT_SCORE = 0.25;
const SHARE_OF_BEST = 0.4;
/** What fits no topic must be plainly relevant to get a section of its own. */
const UNPLACED_SCORE = 0.7;
const SUPPORTING_SCORE = 0.2;
const CONTEXTUAL_SCORE = 0.06;

const REPEAT = 0.7;
const OVERLAP_PENALTY = 0.6;
const SAME_SOURCE_PENALTY = 0.95;

type Grade = Placement['grade'];

/** Picks each section's statements one at a time, each for what it adds to those before. Returns grades by index. */
export function gradeEntries(scored: Scored[], topicCount: number): Grade[] {
  const grades = scored.map(({ score }): Grade => (score >= CONTEXTUAL_SCORE ? 'contextual' : 'off_topic'));
  const stated = scored
    .map(({ entry }) => entry)
    .filter(({ candidate }) => candidate.settled && candidate.grade === 'direct');
  const ranked = scored.filter(({ score }) => score >= SUPPORTING_SCORE).sort((a, b) => b.score - a.score);
  const groups = [...groupBy(ranked, ({ topic, question }) => question ?? `topic ${topic}`).values()];
  const questionsOf = groupBy(groups, ([first]) => first!.topic);
  const sectionSize = topicCount > 1 ? Math.min(MAX_SECTION_SIZE, BRIEF_SIZE / topicCount) : 2 * MAX_SECTION_SIZE;

  for (const group of groups) {
    const { topic, question, score: bestScore } = group[0]!;
    const isUnplaced = topic === null && topicCount > 0;
    // An answer is measured against the best answer to its question, and anything else against the best of all.
    const bar = SHARE_OF_BEST * Math.min(1, question === undefined ? 0.8 * ranked[0]!.score : bestScore);
    const least = Math.max(isUnplaced ? UNPLACED_SCORE : DIRECT_SCORE, bar);
    const share = sectionSize / questionsOf.get(topic)!.length;
    let room = Math.max(questionsOf.get(topic)!.length > 2 ? FACET_SIZE : QUESTION_SIZE, share);
    const reserves: Entry[] = [];
    for (const { entry, score } of mostNovelFirst(group.slice(0, SHORTLIST))) {
      if (room <= -RESERVES) break;
      const isSettled = entry.candidate.settled;
      if (!isSettled && [...stated, ...reserves].some((other) => repeats(entry, other))) continue;
      const isDirect = room > 0 && score >= least;
      if (isDirect || (!isUnplaced && score >= least * RESERVE_SHARE))
        grades[entry.index] = isDirect ? 'direct' : 'supporting';
      if (score >= least || room <= 0) room -= entry.candidate.row ? ROW_SIZE : 1;
      if (!isSettled) (isDirect ? stated : reserves).push(entry);
    }
  }
  return grades;
}

/** Lowers each score by its likeness to those already taken, so that a section does not circle one point. */
function* mostNovelFirst(shortlist: Scored[]): Generator<Scored> {
  const waiting = shortlist.map((item) => ({ item, overlap: 0, fatigue: 1 }));
  const value = ({ item, overlap, fatigue }: (typeof waiting)[number]): number =>
    item.score * (1 - OVERLAP_PENALTY * overlap) * fatigue;
  while (waiting.length > 0) {
    waiting.sort((a, b) => value(b) - value(a));
    const { item } = waiting.shift()!;
    yield item;
    for (const other of waiting) {
      const { candidate, terms } = other.item.entry;
      if (candidate.row) continue;
      const isRival = !sameFigures(other.item.entry, item.entry) && containment(terms, item.entry.terms) >= REPEAT;
      if (!isRival) other.overlap = Math.max(other.overlap, containment(terms, item.entry.terms));
      if (candidate.source.id === item.entry.candidate.source.id) other.fatigue *= SAME_SOURCE_PENALTY;
    }
  }
}

/** A statement with another figure, or the opposite polarity, is no repeat: it may be a rival. */
function repeats(entry: Entry, earlier: Entry): boolean {
  const isRow = entry.candidate.row !== undefined;
  const shared = containment(entry.terms, earlier.terms);
  const isAlike = isRow ? shared === 1 : shared >= REPEAT || containment(earlier.terms, entry.terms) >= 0.85;
  return (
    isAlike && sameFigures(entry, earlier) && isNegated(entry.candidate.text) === isNegated(earlier.candidate.text)
  );
}

function sameFigures(entry: Entry, earlier: Entry): boolean {
  return [...entry.terms].every((term) => !/\d/.test(term) || earlier.terms.has(term));
}
