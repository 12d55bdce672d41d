import { best, groupBy, sum, unique } from '../../../text/collections.ts';
import { countWords, hasCjk, keywords } from '../../../text/words.ts';
import type { Brief, Topic } from '../../writing-tasks.ts';
import { tally, top, type Entry, type Evidence } from './evidence.ts';
import { keyPhrases } from './key-phrases.ts';
import { capitalised } from './questions.ts';
import { isClean } from './sentence-checks.ts';
import { worthOf } from './worth.ts';

const POOL = 240;
/** Fewer relevant statements than this read well under one heading. */
const LEAST_POOL = 16;
const MAX_THEMES = 6;
const LEAST_MEMBERS = 3;
const MAX_SHARE = 0.35;
const LEAST_RELEVANCE = 0.2;
const MAX_HEADING_WORDS = 6;
const STOCK_HEADING =
  /^(?:introduction|overview|summary|abstract|conclusions?|background|results|discussion|methods?|main|notes?|executive summary|key takeaways|faq|引言|概述|总结)$/i;

interface Theme {
  title: string;
  terms: string[];
  members: Entry[];
  /** How good a title it makes. */
  appeal: number;
}

/** Topics for the subjects that recur in the most relevant evidence, titled by source headings or key phrases. */
export function openThemes(brief: Brief, evidence: Evidence, toTask: number[]): Topic[] {
  const pool = top(evidence.entries, POOL, (entry) =>
    toTask[entry.index]! >= LEAST_RELEVANCE && !entry.candidate.settled && entry.rowNumber < LEAST_MEMBERS
      ? toTask[entry.index]! * worthOf(entry)
      : 0,
  );
  if (pool.length < LEAST_POOL) return [];

  const taken = new Set(keywords([brief.title, ...brief.topics.map(({ title }) => title)].join('\n')));
  const themes = [...headingThemes(pool), ...phraseThemes(pool, evidence.bySource.length)].filter(
    ({ members }) => members.length >= LEAST_MEMBERS && members.length <= pool.length * MAX_SHARE,
  );
  const covered = new Set<Entry>();
  const gain = ({ members, terms, appeal }: Theme): number => {
    const fresh = members.filter((member) => !covered.has(member));
    const novelty = terms.filter((term) => !taken.has(term)).length / terms.length;
    return fresh.length < LEAST_MEMBERS || novelty < 0.5
      ? 0
      : sum(fresh.map((member) => toTask[member.index]!)) * appeal * novelty;
  };

  const topics: Topic[] = [];
  while (topics.length < Math.min(MAX_THEMES, pool.length / (2 * LEAST_MEMBERS))) {
    const theme = best(themes, gain, Number.MIN_VALUE);
    if (!theme) break;
    topics.push({ title: theme.title, questions: [] });
    for (const member of theme.members) covered.add(member);
    for (const term of theme.terms) taken.add(term);
  }
  return topics;
}

function headingThemes(pool: Entry[]): Theme[] {
  return [...groupBy(pool, ({ candidate }) => candidate.heading ?? '')]
    .filter(
      ([heading, members]) =>
        /^\p{L}/u.test(heading) &&
        countWords(heading) <= MAX_HEADING_WORDS &&
        isClean(heading) &&
        !STOCK_HEADING.test(heading) &&
        !members[0]!.candidate.source.title.includes(heading),
    )
    .map(([title, members]) => ({ title, terms: keywords(title), members, appeal: 2 }))
    .filter(({ terms }) => terms.length > 0);
}

function phraseThemes(pool: Entry[], sourceCount: number): Theme[] {
  const uses = pool.flatMap((entry) => unique(keyPhrases(entry.candidate.text)).map((phrase) => ({ entry, phrase })));
  return [...groupBy(uses, ({ phrase }) => keywords(phrase).join(' '))].flatMap(([key, group]) => {
    const members = unique(group.map(({ entry }) => entry));
    const sources = unique(members.map(({ candidate }) => candidate.source.id)).length;
    if (!key || sources < Math.min(2, sourceCount - 2)) return [];
    const [spelling] = best(
      tally(group.map(({ phrase }) => [phrase])),
      ([phrase, count]) => count + Number(/^\p{Ll}/u.test(phrase)),
    )!;
    const isCompound = hasCjk(spelling) ? spelling.length > 2 : spelling.includes(' ');
    return [
      {
        title: capitalised(spelling),
        terms: key.split(' '),
        members,
        appeal: (isCompound ? 2.5 : 1) * Math.sqrt(sources / members.length),
      },
    ];
  });
}
