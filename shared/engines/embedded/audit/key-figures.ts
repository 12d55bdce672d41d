import type { Brief, Candidate } from '../../writing-tasks.ts';
import { hasFigure } from '../writing/answer-kind.ts';
import { arrange } from '../writing/arrange.ts';

/** Three or more short items that end a question, as in "… compare in price, range and weight?". */
const CLOSING_LIST = /(?<= )(?:[\p{L}-]{1,30})(?:, [\p{L} -]{1,30}?){1,12},? and [\p{L} -]{1,30}(?=[?.]?$)/u;

/**
 * Indexes of the figures that answer one item of a question's list. Asked as a whole, the question is best matched by
 * one or two items, whose answers fill a brief and crowd out the others'.
 */
export function findKeyFigures(brief: Brief, candidates: Candidate[]): number[] {
  const topics = brief.topics.map((topic) => ({
    ...topic,
    questions: topic.questions.map((question) => question.replace(CLOSING_LIST, '($&)')),
  }));
  const { placements } = arrange({ ...brief, topics }, candidates, false);
  return [...candidates.keys()].filter((at) => placements[at]!.grade === 'direct' && hasFigure(candidates[at]!.text));
}
