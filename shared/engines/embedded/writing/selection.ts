import { groupBy } from '../../../text/collections.ts';
import { containment } from '../../../text/similarity.ts';
import { isNegated } from '../../../text/words.ts';
import type { Placement } from '../../writing-tasks.ts';
import type { Entry } from './evidence.ts';
import type { Scored } from './scoring.ts';

/** About how many sentences a brief and a section hold, and how many a question gets however many there are. */
const BRIEF_SIZE = 45;
const MAX_SECTION_SIZE = 10;
const QUESTION_SIZE = 7;
const FACET_SIZE = 1;
/** Table rows take less room, and do not compete with sentences for it. */
const ROWS_A_SENTENCE = 2;
/** So many more of each group are graded as supporting, if they come near its bar. */
const RESERVES = 6;
const RESERVE_SHARE = 0.8;
const SHORTLIST = 100;

const DIRECT_SCORE = 0.25;
const SHARE_OF_BEST = 0.4;
/** What fits no topic must be plainly relevant to get a section of its own. */
const UNPLACED_SCORE = 0.8;
const CONTEXTUAL_SCORE = 0.06;

const REPEAT = 0.7;
const OVERLAP_PENALTY = 0.6;
const SAME_SOURCE_PENALTY = 0.95;

type Grade = Placement['grade'];

/** Picks the statements of each question or theme, each for what it adds to those before. Returns grades by index. */
export function gradeEntries(scored: Scored[], topicCount: number): Grade[] {
  const grades = scored.map(({ score }): Grade => (score >= CONTEXTUAL_SCORE ? 'contextual' : 'off_topic'));
  const stated = scored
    .map(({ entry }) => entry)
    .filter(({ candidate }) => candidate.settled && candidate.grade === 'direct');
  const ranked = scored.filter(({ score }) => score >= DIRECT_SCORE * RESERVE_SHARE).sort((a, b) => b.score - a.score);
  const groups = [...groupBy(ranked, ({ topic, question }) => question ?? `topic ${topic}`).values()];
  const groupsOf = groupBy(groups, ([first]) => first!.topic);

  for (const group of groups) {
    const { topic, question, score } = group[0]!;
    const isUnplaced = topic === null && topicCount > 0;
    // An answer is measured against the best answer to its question, and anything else against the best of all.
    const standard = Math.min(1, question === undefined ? 0.8 * ranked[0]!.score : score);
    const bar = Math.max(isUnplaced ? UNPLACED_SCORE : DIRECT_SCORE, SHARE_OF_BEST * standard);
    const room = roomFor(groupsOf.get(topic)!.length, topicCount);

    for (const [isRow, kind] of groupBy(group, ({ entry }) => entry.candidate.row !== undefined)) {
      const { direct, reserves } = pick(kind, bar, isRow ? room * ROWS_A_SENTENCE : room, stated);
      for (const entry of direct) grades[entry.index] = 'direct';
      for (const entry of isUnplaced ? [] : reserves) grades[entry.index] = 'supporting';
      stated.push(...direct.filter(({ candidate }) => !candidate.settled));
    }
  }
  return grades;
}

function roomFor(groupsInSection: number, topicCount: number): number {
  const section = topicCount > 1 ? Math.min(MAX_SECTION_SIZE, BRIEF_SIZE / topicCount) : 2 * MAX_SECTION_SIZE;
  return Math.max(groupsInSection > 2 ? FACET_SIZE : QUESTION_SIZE, section / groupsInSection);
}

/** A settled entry takes its place as any other does, so that a new one gets in only where it would have at first. */
function pick(group: Scored[], bar: number, room: number, stated: Entry[]): { direct: Entry[]; reserves: Entry[] } {
  const direct: Entry[] = [];
  const reserves: Entry[] = [];
  for (const { entry, score } of mostNovelFirst(group.slice(0, SHORTLIST))) {
    const isRepeat = [stated, direct, reserves].some((earlier) => earlier.some((other) => repeats(entry, other)));
    if (isRepeat && !entry.candidate.settled) continue;
    if (direct.length < room && score >= bar) direct.push(entry);
    else if (reserves.length < RESERVES && score >= bar * RESERVE_SHARE) reserves.push(entry);
    if (direct.length >= room && reserves.length === RESERVES) break;
  }
  return { direct, reserves };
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
