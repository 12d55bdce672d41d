import { markersFor } from '../../../facts/markers.ts';
import { groupBy, pack, sum } from '../../../text/collections.ts';
import { endsInStop } from '../../../text/line-breaks.ts';
import { countWords } from '../../../text/words.ts';
import type { DraftBlock, OfferedFact } from '../../writing-tasks.ts';
import { tableOf } from './evidence.ts';

const PARAGRAPH_WORDS = 110;

interface Numbered extends OfferedFact {
  marker: string;
}

/** Lays out every fact as it is. A source's facts stay together and in its order; the most salient source leads. */
export function draft(facts: OfferedFact[]): DraftBlock[] {
  const bySalience = facts
    .map((fact, index) => ({ ...fact, marker: markersFor([`f${index + 1}`]) }))
    .sort((a, b) => b.salience - a.salience);
  const kinds = groupBy(bySalience, (fact) => tableOf(fact) ?? (endsInStop(fact.text) ? 'prose' : 'list'));
  return [...kinds].flatMap(([kind, group]): DraftBlock[] => {
    const runs = [...groupBy(group, (fact) => fact.source.id).values()].map((run) =>
      run.sort((a, b) => a.source.offset - b.source.offset),
    );
    runs.sort((a, b) => weightOf(b) - weightOf(a));
    if (kind === 'prose') return paragraphs(runs);
    if (kind === 'list') return [{ kind, sentences: runs.flat().map(cited) }];
    const rows = runs.flat().map((fact) => `${fact.row!.cells.join('\t')} ${fact.marker}`);
    return [{ kind: 'table', columns: group[0]!.row!.columns, sentences: rows }];
  });
}

function weightOf(run: Numbered[]): number {
  return sum(run.map(({ salience, standing }) => (standing === 'superseded' ? 0 : salience ** 2)));
}

function paragraphs(runs: Numbered[][]): DraftBlock[] {
  const length = (facts: Numbered[]): number => countWords(facts.map(({ text }) => text).join(' '));
  const pieces = runs.flatMap((run) => pack(run, PARAGRAPH_WORDS, (fact) => length([fact])));
  return pack(pieces, PARAGRAPH_WORDS, length).map((group) => ({
    kind: 'paragraph',
    sentences: group.flat().map(cited),
  }));
}

function cited({ text, marker }: Numbered): string {
  return `${text} ${marker}`;
}
