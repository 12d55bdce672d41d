import { cosine } from '../../../text/similarity.ts';
import type { ColumnView, TableView } from '../../table-query.ts';
import type { TextModels } from '../models/index.ts';
import { shareNamed, spaced } from './read-question.ts';

/** A column that a question names outright fits it better than any that only resembles it. */
const NAMED = 0.5;
/** The reranker's logits run from about -11 to 10. */
const LOGIT = { floor: -11, weight: 0.05, columns: 8 };
export const IDENTIFIER = /(?:^| )(?:id|code|num|no\.?|#|rank|year|zip)$/i;

export interface ColumnFit {
  column: ColumnView;
  fit: number;
}

/** The columns of figures that a question may mean, best first. */
export async function columnFits(
  table: TableView,
  question: string,
  { embed, rerank }: TextModels,
): Promise<ColumnFit[]> {
  const numbers = table.columns.filter(({ kind, name }) => kind === 'number' && !IDENTIFIER.test(spaced(name)));
  const [asked, ...names] = await embed([question, ...numbers.map(wordsFor)]);
  const bestFirst = (a: ColumnFit, b: ColumnFit): number => b.fit - a.fit;
  const fits = numbers
    .map((column, at) => ({
      column,
      fit: cosine(asked!, names[at]!) + NAMED * shareNamed(column.name, question) ** 2,
    }))
    .sort(bestFirst);
  for (const one of rerank ? fits.slice(0, LOGIT.columns) : []) {
    const logit = await rerank!(question, `${table.title}: ${wordsFor(one.column)}`);
    one.fit += Math.max(0, logit - LOGIT.floor) * LOGIT.weight;
  }
  return fits.sort(bestFirst);
}

export function wordsFor({ name, meaning }: ColumnView): string {
  return meaning ?? spaced(name);
}
