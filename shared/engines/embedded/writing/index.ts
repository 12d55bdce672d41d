import type { WritingTasks } from '../../writing-tasks.ts';
import { arrange } from './arrange.ts';
import { compare } from './compare.ts';
import { draft } from './draft.ts';
import { extract } from './extract.ts';
import { findGaps } from './gaps.ts';
import { outline } from './outline.ts';
import { placeAlone } from './place-alone.ts';
import { summarise } from './summarise.ts';
import { verify } from './verify.ts';

/** Writes by selecting and arranging the sources' own sentences: no model, no network, and the same result each time. */
export const embeddedWriting: WritingTasks = {
  outline: async (task) => outline(task),
  extract: async (brief, passages) => extract(brief, passages),
  label: async (brief, facts) => facts.map(placeAlone(brief)),
  arrange: async (brief, candidates, mayOpenTopics) => arrange(brief, candidates, mayOpenTopics),
  compare: async (pairs) => pairs.map(([a, b]) => compare(a, b)),
  draft: async (request) => draft(request),
  revise: async () => ({ rewrites: [], additions: [] }),
  summarise: async (request) => summarise(request),
  verify: async (sentences) => sentences.map(verify),
  findGaps: async (questions, statements) => findGaps(questions, statements).map((coverage) => ({ coverage })),
};
