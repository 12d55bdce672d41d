import { citedIn, markersFor } from '../../../facts/markers.ts';
import { best } from '../../../text/collections.ts';
import { endsInStop } from '../../../text/line-breaks.ts';
import { countWords } from '../../../text/words.ts';
import type { DraftBlock, OfferedFact, SummaryRequest } from '../../writing-tasks.ts';
import { findGaps } from './gaps.ts';
import { overviewTitle } from './overview.ts';
import { mean, top } from './ranking.ts';

const MAX_LINES = 5;
const EASY_WORDS = 30;
const OVERVIEW_WEIGHT = 1.6;
const LEAST_SHARE_OF_BEST = 0.3;
const LEAST_SHARE_OF_SECTION = 0.6;
/** A row speaks for its table only if it stands out by this much. */
const OUTSTANDING = 1.1;

interface Line {
  text: string;
  fact: OfferedFact;
}

/** The strongest sentences, spread over the sections and in the report's order. A section gives up half at most. */
export function summarise({ brief, sections, facts, words }: SummaryRequest): DraftBlock[] {
  const linesOf = ({ sentences }: DraftBlock): Line[] =>
    sentences.flatMap((text) => {
      const fact = facts[Number(citedIn(text)[0]?.slice(1)) - 1];
      return fact ? [{ text, fact }] : [];
    });

  const offers = sections.flatMap(({ title, blocks }) => {
    const all = blocks.flatMap(linesOf);
    const isOverview = title === overviewTitle(brief.language);
    const questions = isOverview ? [] : (brief.topics.find((topic) => topic.title === title)?.questions ?? []);
    const coverages = findGaps(
      questions,
      all.map(({ fact }) => `${fact.heading ?? ''} ${fact.text}`),
    );
    if (questions.length > 0 && coverages.every((coverage) => coverage === 'unanswered')) return [];

    const least = LEAST_SHARE_OF_SECTION * Math.max(0, ...all.map(({ fact }) => fact.salience));
    const eligible = blocks
      .flatMap((block) => (block.kind === 'table' ? outstandingRow(linesOf(block)) : linesOf(block)))
      .filter((line) => line.fact.salience >= least && isUndisputed(line.fact, facts));
    return top(eligible, Math.floor(all.length / 2), strength)
      .filter(({ fact }, rank) => rank === 0 || (/\d/.test(fact.text) && endsInStop(fact.text)))
      .map((line, rank) => ({ ...line, value: (strength(line) * (isOverview ? OVERVIEW_WEIGHT : 1)) / (1 + rank) }));
  });

  const least = LEAST_SHARE_OF_BEST * Math.max(0, ...offers.map(({ value }) => value));
  let room = words;
  const chosen = top(offers, MAX_LINES, ({ value }) => (value >= least ? value : 0)).filter(({ fact }, rank) => {
    const fits = rank === 0 || countWords(fact.text) <= room;
    if (fits) room -= countWords(fact.text);
    return fits;
  });
  const sentences = offers.filter((offer) => chosen.includes(offer)).map(({ text }) => text);
  return sentences.length === 0 ? [] : [{ kind: sentences.length > 1 ? 'list' : 'paragraph', sentences }];
}

/** A table's leading row, as a line of text. The table keeps it. */
function outstandingRow(rows: Line[]): Line[] {
  const usual = mean(rows.map(({ fact }) => fact.salience));
  const short = rows.filter(({ fact }) => countWords(fact.text) <= EASY_WORDS);
  const leader = best(short, ({ fact }) => fact.salience, usual * OUTSTANDING);
  return leader ? [{ ...leader, text: `${leader.fact.text} ${markersFor(citedIn(leader.text))}` }] : [];
}

function strength({ fact }: Line): number {
  return fact.salience * Math.min(1, Math.sqrt(EASY_WORDS / countWords(fact.text)));
}

/** A disputed figure must stay beside its rival. */
function isUndisputed({ standing, rivals }: OfferedFact, facts: OfferedFact[]): boolean {
  return standing === 'current' && rivals.every((rival) => facts[rival]?.standing === 'superseded');
}
