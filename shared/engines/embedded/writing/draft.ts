import { markersFor } from '../../../text/markers.ts';
import { groupBy, pack, sum, unique } from '../../../text/collections.ts';
import { endsInStop } from '../../../text/line-breaks.ts';
import { countWords } from '../../../text/words.ts';
import type { DraftBlock, DraftRequest, OfferedFact } from '../../writing-tasks.ts';
import { tableOf } from './evidence.ts';
import { openingAnswer } from './opening-answer.ts';
import { overviewTitle } from './overview.ts';
import { isQuotation } from './references-back.ts';
import { attributed, isPlain, rowAsLine } from './wording.ts';

const PARAGRAPH_WORDS = 110;
/** So many of an overview's best quotations stand alone, so that the summary can take each with its title. */
const HEADLINES = 4;
const LABEL = /^.{2,120}? – /;

interface Numbered extends OfferedFact {
  marker: string;
}

/** Lays out every fact as it is. A question's best answer opens its section; then a source's facts stay together. */
export function draft({ brief, topic, facts }: DraftRequest): DraftBlock[] {
  const bySalience = facts
    .map((fact, index) => ({ ...fact, marker: markersFor([`f${index + 1}`]) }))
    .sort((a, b) => weightOf([b]) - weightOf([a]));
  const isOverview = topic.title === overviewTitle(brief.language);
  const answer = !isOverview && topic.questions.length > 0 ? openingAnswer(topic.questions[0]!, bySalience) : undefined;
  const headlines = isOverview ? bySalience.slice(0, HEADLINES).filter(({ text }) => isQuotation(text)) : [];

  const tables = groupBy(facts, tableOf);
  const kindOf = (fact: Numbered): string => {
    if (fact.row) return tables.get(tableOf(fact))!.length > 1 || !isPlain(fact) ? tableOf(fact)! : 'list';
    return endsInStop(fact.text) ? 'prose' : 'list';
  };
  return [...groupBy(unique([answer ?? [], bySalience].flat()), kindOf)].flatMap(([kind, group]): DraftBlock[] => {
    const leads = (fact: Numbered): number => Number(fact === answer && !fact.row);
    const runs = [...groupBy(group, (fact) => (headlines.includes(fact) ? fact : fact.source.id)).values()]
      .map((run) => run.sort((a, b) => leads(b) - leads(a) || a.source.offset - b.source.offset))
      .sort((a, b) => leads(b[0]!) - leads(a[0]!) || weightOf(b) - weightOf(a));
    if (kind === 'prose') return paragraphs(runs);
    if (kind === 'list') return [{ kind, sentences: runs.flatMap((run) => items(run, answer)) }];
    const rows = runs.flat().map((fact) => `${fact.row!.cells.join('\t')} ${fact.marker}`);
    return [{ kind: 'table', columns: group[0]!.row!.columns, sentences: rows }];
  });
}

function weightOf(run: Numbered[]): number {
  return sum(run.map(({ salience, standing }) => (standing === 'superseded' ? 0 : salience ** 2)));
}

/** A source that speaks as "we" has paragraphs of its own, and is named before its first quotation. */
function paragraphs(runs: Numbered[][]): DraftBlock[] {
  const pieces = runs.flatMap((run) => {
    const first = run.find((fact) => isQuotation(fact.text) && isPlain(fact));
    const named = run.map((fact) => (fact === first ? { ...fact, text: attributed(fact) } : fact));
    const length = ({ text }: Numbered): number => countWords(text);
    return pack(named, PARAGRAPH_WORDS, length).map((piece) => ({
      sentences: piece.map(({ text, marker }) => `${text} ${marker}`),
      size: first ? PARAGRAPH_WORDS : sum(piece.map(length)),
    }));
  });
  return pack(pieces, PARAGRAPH_WORDS, ({ size }) => size).map((group) => ({
    kind: 'paragraph',
    sentences: group.flatMap(({ sentences }) => sentences),
  }));
}

/** Items that share a label give it once: on one line or, so that an answer stands alone, on the first of several. */
function items(run: Numbered[], answer: Numbered | undefined): string[] {
  const labelOf = (fact: Numbered): string | undefined =>
    !fact.row && isPlain(fact) ? LABEL.exec(fact.text)?.[0] : undefined;
  return [...groupBy(run, (fact) => labelOf(fact) ?? fact).values()].flatMap((group) => {
    const lines = group.map(
      (fact, at) => `${fact.row ? rowAsLine(fact) : at > 0 ? fact.text.replace(LABEL, '') : fact.text} ${fact.marker}`,
    );
    return group[0] === answer ? lines : lines.join('; ');
  });
}
