import { tally, top } from '../../text/collections.ts';
import { linesIn } from '../../text/setting.ts';
import type { FactView, Placement } from '../fact-view.ts';
import { type Arranged, HEADING_JOINT, type Topic } from '../ranker.ts';

const MOST_OWN_TOPICS = 8;

/**
 * A passage is quoted once, so a question whose best passage stands under another joins that one's heading.
 * `guestsOf` gives the topics that join a topic. Those that joined it in the last edition may have left.
 */
export function sharingHeadings(topics: Topic[], guestsOf: (topic: number) => number[]): Topic[] {
  const titles = topics.map(({ title }) => title);
  const own = titles.map((title) => titles.reduce((rest, other) => rest.replace(HEADING_JOINT + other, ''), title));
  return topics.map((topic, at) => {
    const guests = own.filter((_, other) => other !== at && guestsOf(at).includes(other));
    return { ...topic, title: [own[at], ...guests].join(HEADING_JOINT) };
  });
}

/** With no outline, the sources' own headings are the sections. */
export function underOwnHeadings(known: Topic[], facts: FactView[], placements: Placement[]): Arranged {
  const headings = facts.map(({ setting, source }) => linesIn(setting, 'heading').at(-1) ?? source.title);
  const uses = tally(headings.map((heading, at) => (placements[at]!.grade === 'direct' ? [heading] : [])));
  const fresh = [...uses.keys()].filter((heading) => !known.some(({ title }) => title === heading));
  const opened = top(fresh, Math.max(0, MOST_OWN_TOPICS - known.length), (heading) => uses.get(heading)!);
  const topics = [...known, ...opened.map((title) => ({ title, questions: [] }))];
  return {
    topics,
    placements: placements.map((placement, at) => {
      const topic = topics.findIndex(({ title }) => title === headings[at]);
      return topic < 0 ? placement : { ...placement, topic };
    }),
  };
}
