import { unique } from '../../../text/collections.ts';
import { linesIn } from '../../../text/setting.ts';
import { cosine } from '../../../text/similarity.ts';
import type { Placement } from '../../fact-view.ts';
import type { Brief } from '../../ranker.ts';
import type { ColumnView, PlacedQuery, Query, TableView } from '../../table-query.ts';
import type { TextModels } from '../models/index.ts';
import { questionsOf } from '../questions.ts';
import { type ColumnFit, columnFits } from './column-fits.ts';
import { answers, lookUps, overview } from './queries.ts';
import { rankedColumn } from './ranked-column.ts';
import { operationsIn, spaced } from './read-question.ts';

const LEAST_FIT = { large: 0.35, small: 0.55 };
/** Tables that fit a question about equally, as one for each region does, all answer it. */
const AS_GOOD = 0.02;
/** Such a result has to compete with the bundle's passages. */
const CANDIDATE: Placement = { grade: 'contextual', salience: 0, topic: null };

/** Puts each question that asks for a total or an extreme to the table that fits it best, and searches large tables. */
export async function queryTables(brief: Brief, tables: TableView[], models: TextModels): Promise<PlacedQuery[][]> {
  const { embed } = models;
  const placed = tables.map((): PlacedQuery[] => []);
  const fitsOf = tables.map((): ColumnFit[][] => []);
  for (const { text, topic } of questionsOf(brief)) {
    const asked = await operationsIn(text, embed);
    const offers: { at: number; fit: number; queries: Query[] }[] = [];
    for (const [at, table] of tables.entries()) {
      if (!table.isLarge && asked.length === 0) continue;
      const fits = await columnFits(table, text, models);
      fitsOf[at]!.push(fits);
      const ranks = asked.includes('highest') || asked.includes('lowest');
      const all = fits.map(({ column }) => column);
      const fitting = fits
        .filter(({ fit }) => fit >= LEAST_FIT[table.isLarge ? 'large' : 'small'])
        .map(({ column }) => column);
      const first = ranks ? await rankedColumn(table, text, all, fitting, models) : fitting[0];
      if (ranks && !first) continue;
      const queries = await answers(table, text, asked, unique([...(first ? [first] : []), ...fitting]), embed);
      const [question, subject] = await embed([text, subjectOf(table)]);
      const fit = fits.find(({ column }) => column === first)?.fit ?? 0;
      if (queries.length > 0) offers.push({ at, fit: fit + cosine(question!, subject!), queries });
    }
    const most = Math.max(...offers.map(({ fit }) => fit));
    for (const { at, queries } of offers.filter(({ fit }) => fit >= most - AS_GOOD)) {
      placed[at]!.push(...queries.map((query): PlacedQuery => ({ query, grade: 'direct', salience: 10, topic })));
    }
  }
  return tables.map((table, at) => {
    if (!table.isLarge) return placed[at]!;
    const fitting = inTurn(fitsOf[at]!);
    const found = lookUps(table, brief.task, fitting);
    const bears = tables.length === 1 || fitsOf[at]!.some(([first]) => first && first.fit >= LEAST_FIT.small);
    if (bears && placed[at]!.length + found.length === 0) found.push(...overview(fitting));
    return [...placed[at]!, ...found.map((query) => ({ ...CANDIDATE, query }))];
  });
}

/** Each question's best column, then each one's second best, and so on. */
function inTurn(lists: ColumnFit[][]): ColumnView[] {
  return [...new Set(lists[0]!.flatMap((_, place) => lists.map((list) => list[place]!.column)))];
}

function subjectOf({ title, setting, columns }: TableView): string {
  const words = columns.filter(({ kind }) => kind === 'text').map(({ name }) => spaced(name));
  return [title, ...linesIn(setting, 'heading', 'lead'), ...words].join(', ');
}

/** Enough of a table's words to tell its language. */
export function wordsInTable({ columns, sample }: TableView): string {
  return [...columns.map(({ name }) => name), ...sample.flat()].join(' ');
}
