import type { Brief, Candidate, Placement, Topic } from '../../writing-tasks.ts';
import { readEvidence } from './evidence.ts';
import { overviewTitle } from './overview.ts';
import { scoreEntries, taskRelevance } from './scoring.ts';
import { gradeEntries } from './selection.ts';
import { openThemes } from './themes.ts';

/** The score of a statement that answers a question in full, with figures. */
const FULL_SCORE = 1.3;

/** Scores every candidate with the whole bundle in view, and picks what the brief should hold. */
export function arrange(
  brief: Brief,
  candidates: Candidate[],
  mayOpenTopics: boolean,
): { topics: Topic[]; placements: Placement[] } {
  const evidence = readEvidence(candidates);
  const toTask = taskRelevance(brief, evidence);

  const topics = [...brief.topics];
  if (mayOpenTopics && topics.length === 0) topics.push({ title: overviewTitle(brief.language), questions: [] });
  if (mayOpenTopics && topics.length === 1) topics.push(...openThemes(brief, evidence, toTask));

  const scored = scoreEntries({ ...brief, topics }, evidence, toTask);
  const grades = gradeEntries(scored, topics.length);
  const placements = scored.map(({ entry: { candidate, index }, topic, score }): Placement => {
    if (candidate.settled) return { grade: candidate.grade, salience: candidate.salience, topic: candidate.topic };
    return { grade: grades[index]!, salience: Math.round(100 * Math.min(1, score / FULL_SCORE)) / 10, topic };
  });
  return { topics, placements };
}
