import { citedIn, markersFor, withoutMarkers } from '../../../text/markers.ts';
import { groupBy, mean, top } from '../../../text/collections.ts';
import { jaccard } from '../../../text/similarity.ts';
import { countWords } from '../../../text/words.ts';
import type { DraftBlock, OfferedFact, SummaryRequest } from '../../writing-tasks.ts';
import { hasFigure } from './answer-kind.ts';
import { findGaps } from './gaps.ts';
import { overviewTitle } from './overview.ts';
import { facetsOf } from './question-fit.ts';
import { isQuotation } from './references-back.ts';
import { termsOf } from './terms.ts';
import { rowAsLine } from './wording.ts';

const MAX_LINES = 6;
const OVERRUN = 1.8;
const EASY_WORDS = 30;
const MAX_ROW_WORDS = 45;
const THEME_WEIGHT = 0.6;
const MAX_ROWS = 4;
const MAX_LIKENESS = 0.4;
const NAMELESS_WE = 0.7;
const LEAST_SHARE_OF_BEST = 0.3;
const LEAST_SHARE_OF_SECTION = 0.6;
/** A row speaks for its table only if it stands out by this much. */
const OUTSTANDING = 1.05;

interface Line {
  text: string;
  fact: OfferedFact;
  /** Its block can do without it. */
  isMovable: boolean;
}

/** Each question's answer, and the strongest sentences of other sections, in the report's order. */
export function summarise({ brief, sections, facts, words }: SummaryRequest): DraftBlock[] {
  const overview = overviewTitle(brief.language);
  const hasOverview = sections.some(({ title }) => title === overview);
  const offers = sections.flatMap(({ title, blocks }) => {
    const lines = blocks.map((block) => linesOf(block, facts));
    const questions = title === overview ? [] : (brief.topics.find((topic) => topic.title === title)?.questions ?? []);
    const isTheme = hasOverview && title !== overview && questions.length === 0;
    const picks = questions.length > 0 ? answerTo(questions, lines) : highlights(lines, isTheme);
    return picks
      .filter(({ fact }) => isUndisputed(fact, facts))
      .map((line, rank) => ({ ...line, value: (strength(line) * (isTheme ? THEME_WEIGHT : 1)) / (1 + rank / 2) }));
  });

  const least = LEAST_SHARE_OF_BEST * Math.max(0, ...offers.map(({ value }) => value));
  // Each question should have its line, so a task of several may run over.
  let room = brief.topics.filter(({ questions }) => questions.length > 0).length > 1 ? words * OVERRUN : words;
  const chosen = top(offers, MAX_LINES, ({ value }) => (value >= least ? value : 0)).filter(({ fact }, rank) => {
    const fits = rank === 0 || countWords(fact.text) <= room;
    if (fits) room -= countWords(fact.text);
    return fits;
  });
  const sentences = offers.filter((offer) => chosen.includes(offer)).map(({ text }) => text);
  return sentences.length === 0 ? [] : [{ kind: sentences.length > 1 ? 'list' : 'paragraph', sentences }];
}

/** A table offers the rows that stand out, best first and as lines of text, and keeps them. */
function linesOf({ kind, sentences }: DraftBlock, facts: OfferedFact[]): Line[] {
  const lines = sentences.flatMap((text, at) => {
    const fact = facts[Number(citedIn(text)[0]?.slice(1)) - 1];
    const namesSpeaker = fact && isQuotation(fact.text) && !text.startsWith('“') && at < sentences.length - 1;
    return fact ? [{ text, fact, isMovable: !namesSpeaker && citedIn(text).length === 1 }] : [];
  });
  if (kind !== 'table') return lines;
  const bar = OUTSTANDING * mean(lines.map(({ fact }) => fact.salience));
  const short = lines.filter(({ fact }) => fact.row && hasFigure(fact.text) && countWords(fact.text) <= MAX_ROW_WORDS);
  return top(short, MAX_ROWS, ({ fact }) => (fact.salience >= bar ? fact.salience : 0)).map((row) => ({
    ...row,
    text: `${rowAsLine(row.fact)} ${markersFor(citedIn(row.text))}`,
  }));
}

/** What the section opens with, unless the sources leave its questions open. A list of subjects gets a row for each. */
function answerTo(questions: string[], blocks: Line[][]): Line[] {
  const [opening = []] = blocks;
  if (opening[0]?.fact.row)
    return opening.slice(0, facetsOf(questions[0]!).length).filter(({ fact }) => hasFigure(fact.text));
  const texts = blocks.flat().map(({ fact }) => `${fact.heading ?? ''} ${fact.text}`);
  return findGaps(questions, texts).every((coverage) => coverage === 'unanswered') ? [] : opening.slice(0, 1);
}

/** These leave their section, which gives up half at most. Where it has several sources, each gives one. */
function highlights(blocks: Line[][], needsFigure: boolean): Line[] {
  const lines = blocks.flatMap((block) => (block[0]?.fact.row ? block.slice(0, 1) : block));
  const least = LEAST_SHARE_OF_SECTION * Math.max(0, ...lines.map(({ fact }) => fact.salience));
  const ranked = top(lines, lines.length, (line) =>
    line.isMovable && line.fact.salience >= least ? strength(line) : 0,
  );
  const bySource = [...groupBy(ranked, ({ fact }) => fact.source.id).values()];
  const picks: Line[] = [];
  for (const line of bySource.length > 2 ? bySource.map(([first]) => first!) : ranked) {
    const terms = termsOf(line.fact.text);
    const isNew = picks.every(({ fact }) => jaccard(terms, termsOf(fact.text)) < MAX_LIKENESS);
    const isTelling = hasFigure(line.fact.text) || (picks.length === 0 && !needsFigure);
    if (isNew && isTelling && picks.length < Math.min(MAX_LINES, Math.floor(lines.length / 2))) picks.push(line);
  }
  return picks;
}

function strength({ fact, text }: Line): number {
  const ease = Math.min(1, Math.sqrt(EASY_WORDS / countWords(fact.text)));
  return fact.salience * ease * (isQuotation(withoutMarkers(text)) ? NAMELESS_WE : 1);
}

/** A disputed figure must stay beside its rival. */
function isUndisputed({ standing, rivals }: OfferedFact, facts: OfferedFact[]): boolean {
  return standing === 'current' && rivals.every((rival) => facts[rival]?.standing === 'superseded');
}
