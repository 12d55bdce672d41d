import { best } from '../../../text/collections.ts';
import { keywords } from '../../../text/words.ts';
import type { Brief, Topic } from '../../writing-tasks.ts';
import { mean, tally, top, type Entry, type Evidence } from './evidence.ts';
import { overviewTitle } from './overview.ts';
import { questionTerms, readTask } from './questions.ts';
import { matcher, queryOf, relatedTo } from './relevance.ts';
import { centralityOf, worthOf } from './worth.ts';

const SEEDS = 30;
/** Below this share of a question's terms, an entry does not answer it. */
const LEAST_MATCH = 0.3;
const LEAST_TITLE_MATCH = 0.75;
const LEAST_LIKENESS = 0.5;

export interface Scored {
  entry: Entry;
  topic: number | null;
  /** Which of the topic's questions it answers best. */
  question: number;
  score: number;
}

type Scorer = (entry: Entry) => number;

interface Fit {
  topic: number;
  question: number;
  /** How surely the entry belongs there; 0 if it does not. */
  fit: Scorer;
  relevance: Scorer;
}

/** How much each entry bears on the task as a whole, by index. */
export function taskRelevance(brief: Brief, evidence: Evidence): number[] {
  const { requests, background } = readTask(brief.task);
  const terms = questionTerms([...background, ...requests.map(({ text }) => text)].join('\n') || brief.task);
  const query = queryOf(terms, evidence);
  const matches = evidence.entries.map(matcher(query));
  const related = relatedTo(
    top(evidence.entries, SEEDS, (entry) => matches[entry.index]! * worthOf(entry)),
    query,
    evidence,
  );

  const relevance = matches.map(() => 0);
  for (const group of evidence.bySource) {
    const source = mean(
      top(
        group.map((entry) => matches[entry.index]!),
        3,
        (match) => match,
      ),
    );
    for (const entry of group) {
      const around = entry.candidate.row
        ? matches[entry.index]!
        : 0.5 * related(entry) + 0.5 * centralityOf(entry, evidence);
      relevance[entry.index] = 0.45 * matches[entry.index]! + (0.1 + 0.45 * around) * Math.sqrt(source);
    }
  }
  return relevance;
}

/** Gives each entry the topic that it fits best, and its score there. */
export function scoreEntries(brief: Brief, evidence: Evidence, toTask: number[]): Scored[] {
  const found = brief.topics.findIndex(({ title }) => title === overviewTitle(brief.language));
  const overview = found < 0 ? null : found;
  const asked = tally(
    [
      brief.title,
      ...brief.topics.filter((_, topic) => topic !== overview).map(({ questions }) => questions.join(' ')),
    ].map((text) => new Set(keywords(text))),
  );
  const fits = brief.topics.flatMap((topic, index) => {
    if (index === overview) return [];
    if (topic.questions.length === 0) return [themeFit(topic, index, evidence, toTask)];
    return topic.questions.map((question, at): Fit => ({
      topic: index,
      question: at,
      ...questionFit(question, evidence, toTask, asked),
    }));
  });

  return evidence.entries.map((entry) => {
    const closest = best(fits, ({ fit }) => fit(entry), Number.MIN_VALUE);
    const relevance = closest ? closest.relevance(entry) : toTask[entry.index]!;
    return {
      entry,
      topic: closest?.topic ?? overview,
      question: closest?.question ?? 0,
      score: relevance * worthOf(entry),
    };
  });
}

function questionFit(
  question: string,
  evidence: Evidence,
  toTask: number[],
  asked: Map<string, number>,
): Pick<Fit, 'fit' | 'relevance'> {
  const query = queryOf(questionTerms(question), evidence, (term) => 1 / Math.sqrt(asked.get(term) ?? 1));
  const matches = evidence.entries.map(matcher(query));
  const seeds = top(evidence.entries, SEEDS, (entry) =>
    matches[entry.index]! >= LEAST_MATCH ? matches[entry.index]! * worthOf(entry) : 0,
  );
  const related = relatedTo(seeds, query, evidence);
  const least = Math.min(LEAST_MATCH, Math.max(0.2, 0.6 * (matches[seeds[0]?.index ?? -1] ?? 1)));
  const fit = (entry: Entry): number => {
    const match = matches[entry.index]!;
    if (match < least / 2) return 0;
    const blend = match + 0.2 * (entry.candidate.row ? match : related(entry));
    return blend >= least ? blend : 0;
  };
  return { fit, relevance: (entry) => 0.7 * fit(entry) + 0.3 * toTask[entry.index]! };
}

/** A topic with only a title takes what names it, or what resembles the facts that it already has. */
function themeFit({ title }: Topic, topic: number, evidence: Evidence, toTask: number[]): Fit {
  const query = queryOf(questionTerms(title), evidence);
  const match = matcher(query);
  const isNamed = (entry: Entry): boolean => match(entry) >= LEAST_TITLE_MATCH || entry.candidate.heading === title;
  const members = evidence.entries.filter(({ candidate }) => candidate.settled && candidate.topic === topic);
  const named = top(evidence.entries, SEEDS, (entry) => match(entry) * (0.2 + toTask[entry.index]!));
  const likeness = relatedTo(members.length > 1 ? members : named, query, evidence);
  const fit = (entry: Entry): number => {
    if (isNamed(entry)) return 1 + likeness(entry) / 2;
    const blend = (match(entry) + likeness(entry)) / 1.5;
    return blend >= LEAST_LIKENESS || (match(entry) >= 0.5 && named[0] && !isNamed(named[0]))
      ? Math.min(0.99, blend)
      : 0;
  };
  return {
    topic,
    question: 0,
    fit,
    relevance: (entry) => Math.max(toTask[entry.index]!, 0.3 * match(entry) + 0.5 * toTask[entry.index]!),
  };
}
