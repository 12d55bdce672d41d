import type { WritingTasks } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import { BOTTOM_UP, outlineFromFacts } from './bottom-up.ts';
import { COMPARE, compare } from './compare.ts';
import { DRAFT, draft } from './draft.ts';
import { EXTRACT, extract } from './extract.ts';
import { FIND_GAPS, findGaps } from './find-gaps.ts';
import { LABEL, label } from './label.ts';
import { OUTLINE, outline } from './outline.ts';
import { REVISE, revise } from './revise.ts';
import { SUMMARISE, summarise } from './summarise.ts';
import { VERIFY, verify } from './verify.ts';

export const WRITING_PROMPTS: Prompt<unknown>[] = [
  OUTLINE,
  BOTTOM_UP,
  EXTRACT,
  LABEL,
  COMPARE,
  DRAFT,
  REVISE,
  SUMMARISE,
  VERIFY,
  FIND_GAPS,
];

export function modelWriting(model: Model): WritingTasks {
  return {
    composes: true,
    outline: (task) => outline(model, task),
    extract: (brief, passages) => extract(model, brief, passages),
    label: (brief, facts) => label(model, brief, facts),
    // Extraction has already placed each fact, unless there was no outline to place it in.
    arrange: async (brief, candidates, mayOpenTopics) =>
      mayOpenTopics && brief.topics.length === 0 && candidates.length > 0
        ? outlineFromFacts(model, brief, candidates)
        : { topics: brief.topics, placements: candidates },
    compare: (pairs) => compare(model, pairs),
    draft: (request) => draft(model, request),
    revise: (request) => revise(model, request),
    summarise: (request) => summarise(model, request),
    verify: (sentences) => verify(model, sentences),
    findGaps: (questions, statements) => findGaps(model, questions, statements),
  };
}
