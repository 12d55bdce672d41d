import { mean, top } from '../../../text/collections.ts';
import { containment } from '../../../text/similarity.ts';
import { quotedNames, withinBound } from './constraints.ts';
import type { Entry, Evidence } from './evidence.ts';
import { readTask } from './questions.ts';
import { matcher, queryOf, relatedTo } from './relevance.ts';
import { questionTerms } from './terms.ts';
import { worthOf } from './worth.ts';

const SEEKS_ADVICE = /\bshould\b|\brecommend|是否应|建议/i;
const ADVICE = /\b(?:recommend|advis)|建议/i;
const BEST_OF_A_SOURCE = 3;
const LEAST_TITLE_TERMS = 3;
const TYPICAL_OF_THE_BEST = 0.55;
const MAX_STRETCH = 1.8;

/** What is known of each entry before any one question is asked, by index. */
export interface Standing {
  /** From 0 to about 1: how much it bears on the task as a whole. */
  toTask: number[];
  /** A factor around 1. */
  worth: number[];
}

/**
 * An entry bears on the task by sharing its terms or, in a source that is about the task, by keeping company with
 * those that do, by speaking of what other sources speak of, or by stating what its source's title promises.
 */
export function standingOf(task: string, evidence: Evidence): Standing {
  const { requests, background } = readTask(task);
  const query = queryOf([...background, ...requests.map(({ text }) => text)].flatMap(questionTerms), evidence);
  const matches = evidence.entries.map(matcher(query));
  const seeksAdvice = SEEKS_ADVICE.test(requests[0]?.text ?? '');
  const isWithinBound = withinBound(task);
  // Sources shorten a long name, and keep its start.
  const names = quotedNames(background.join(' ')).map((name) => name.slice(0, Math.max(4, name.length / 2)));
  const isNamed = ({ candidate }: Entry): boolean => names.some((name) => candidate.text.includes(name));
  const worth = evidence.entries.map(
    (entry) =>
      worthOf(entry) +
      0.35 * Number(isWithinBound(entry.candidate.text)) +
      0.7 * Number(isNamed(entry)) +
      0.4 * Number(seeksAdvice && ADVICE.test(entry.candidate.text)),
  );
  const related = relatedTo((entry) => matches[entry.index]! * worth[entry.index]!, query, evidence);

  const toTask = matches.map(() => 0);
  for (const group of evidence.bySource) {
    const closest = top(group, BEST_OF_A_SOURCE, ({ index }) => matches[index]!);
    const source = mean(closest.map(({ index }) => matches[index]!)) || 0;
    for (const entry of group) {
      const match = matches[entry.index]!;
      const centrality = mean(Array.from(entry.terms, (term) => evidence.spread(term))) || 0;
      const promised = entry.titleTerms.size < LEAST_TITLE_TERMS ? match : containment(entry.titleTerms, entry.terms);
      const setting = entry.candidate.row
        ? 0.2 * match
        : 0.1 + 0.2 * related(entry) + 0.25 * centrality + 0.15 * promised;
      toTask[entry.index] = (entry.candidate.row ? 0.15 : 0.3) * match + setting * Math.sqrt(source);
    }
  }
  // No sentence holds much of a long task, so the scale is stretched until the best of them count as relevant.
  const typical = top(toTask, 10, (value) => value).at(-1) ?? TYPICAL_OF_THE_BEST;
  const stretch = Math.min(MAX_STRETCH, TYPICAL_OF_THE_BEST / typical);
  return { toTask: toTask.map((value) => Math.min(1, value * stretch)), worth };
}
