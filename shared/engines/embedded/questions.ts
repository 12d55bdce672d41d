import type { Brief } from '../ranker.ts';

export interface SearchQuery {
  text: string;
  /** An index into the brief's topics. */
  topic: number | null;
  /** The queries of one question add up to 1 or a little more. */
  share: number;
}

export function questionsOf({ task, topics }: Brief): SearchQuery[] {
  const questions = topics.flatMap(({ title, questions: own }, topic) =>
    (own.length > 0 ? own : [title]).map((text): SearchQuery => ({ text, topic, share: 1 })),
  );
  return questions.length > 0 ? questions : [{ text: task, topic: null, share: 1 }];
}
