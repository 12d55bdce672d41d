import { phrasesFor } from '../document/phrases.ts';
import { type Placement, placementSchema } from '../engines/fact-view.ts';
import type { Ranker } from '../engines/ranker.ts';
import type { PlacedMention } from '../facts/extraction.ts';
import { relevanceOf } from '../facts/fact.ts';
import type { PendingFact } from '../facts/pending.ts';
import type { Viewer } from '../facts/view.ts';
import type { Frame } from './outline.ts';

interface Placing {
  frame: Frame;
  /** The user gave the outline. */
  fixedOutline: boolean;
  view: Viewer;
  /** The last edition's facts, with their new labels if the task or the outline changed. */
  carried: { fact: PendingFact; label: Placement | undefined }[];
  /** New mentions, with their refined labels if the user asked for those. */
  found: { mention: PlacedMention; label: Placement | undefined }[];
  /** Ids of the last edition's topics. */
  oldTopics: Set<string>;
}

/** Gives every fact its relevance and one topic, opening a topic for those that fit none. */
export async function placeFacts(
  { frame, fixedOutline, view, carried, found, oldTopics }: Placing,
  ranker: Ranker,
): Promise<{ frame: Frame; pool: PendingFact[] }> {
  const settled = frame.changed === 'nothing';
  if (settled && found.length === 0) return { frame, pool: carried.map(({ fact }) => fact) };

  const topicIndex = new Map(frame.topics.map(({ id }, index) => [id, index]));
  const living = carried.filter(({ fact }) => fact.mentions.length > 0);
  const candidates = [
    ...living.map(({ fact, label }) => ({
      fact,
      isNew: !settled,
      ...(label ?? { grade: fact.grade, salience: fact.salience, topic: topicIndex.get(fact.topic) ?? null }),
    })),
    ...found.map(({ mention }) => ({ fact: { mentions: [mention] }, isNew: true, ...placementSchema.parse(mention) })),
  ];
  const arranged = await ranker.arrange({
    brief: frame,
    facts: candidates.map(({ fact, isNew, grade, salience }) => ({ ...view({ ...fact, grade, salience }), isNew })),
    placements: candidates.map(({ grade, salience, topic }) => ({ grade, salience, topic })),
    mayOpenTopics: !fixedOutline,
  });

  let { lastTopicNumber } = frame;
  const open = (title: string, questions: string[] = []): Frame['topics'][number] => ({
    id: `t${++lastTopicNumber}`,
    title,
    questions,
  });
  const topics = arranged.topics.map(({ title, questions }, index) => ({
    ...(frame.topics[index] ?? open(title, questions)),
    title,
  }));
  const { otherFindings } = phrasesFor(frame.language);
  const topicId = ({ topic }: Placement): string => {
    const fitting = (topic === null ? undefined : topics[topic]) ?? topics.find(({ title }) => title === otherFindings);
    return (fitting ?? topics[topics.push(open(otherFindings)) - 1]!).id;
  };

  const placed = new Map(
    living.map(({ fact }, index): [PendingFact, PendingFact] => {
      if (settled) return [fact, fact];
      const { grade, salience } = arranged.placements[index]!;
      const topic = topicId(arranged.placements[index]!);
      if (frame.changed === 'task') return [fact, { ...fact, grade, salience, topic, relevance: relevanceOf(grade) }];
      // A new outline is no reason to shuffle facts between the sections that it keeps.
      return [fact, topicIndex.has(fact.topic) && oldTopics.has(topic) ? fact : { ...fact, topic }];
    }),
  );
  const fresh = found.flatMap(({ mention, label }, index): PendingFact | [] => {
    const placement = arranged.placements[living.length + index]!;
    const { grade, salience } = placement;
    if (grade === 'off_topic') return [];
    const relevance = relevanceOf(label?.grade ?? grade);
    return { grade, relevance, salience, topic: topicId(placement), mentions: [mention], fresh: true, absorbed: [] };
  });
  return {
    frame: { ...frame, topics, lastTopicNumber },
    pool: [...carried.map(({ fact }) => placed.get(fact) ?? fact), ...fresh],
  };
}
