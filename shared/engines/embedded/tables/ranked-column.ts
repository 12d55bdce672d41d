import { best } from '../../../text/collections.ts';
import { cosine } from '../../../text/similarity.ts';
import type { ColumnView, TableView } from '../../table-query.ts';
import type { TextModels } from '../models/index.ts';
import { wordsFor } from './column-fits.ts';
import { shareNamed, spaced } from './read-question.ts';

/** How much nearer to the question the best column's ranking must be than the next one's. */
const MARGIN = 0.045;
/** The words that may name what is measured. In "Where do pupils miss the most lessons?", "pupils" does not. */
const MEASURED =
  /\b(?:most|least|top|by|\w+est) (?!to |and )[^,?]*|\w+(?= (?:the )?longest)|[^,?]*(?= (?:highest|lowest|largest|smallest)(?:[,?.]| and |$))/gi;
/** In "Who charges passengers the most?" it is the verb. */
const MEASURES_VERB = /\b(?:most|least|longest)\b/i;

/**
 * The column that a question wants rows ranked by. `columns` are best first, and `fitting` are those of them that the
 * question may mean at all.
 */
export async function rankedColumn(
  table: TableView,
  question: string,
  columns: ColumnView[],
  fitting: ColumnView[],
  models: TextModels,
): Promise<ColumnView | undefined> {
  if (fitting.length === 0) return undefined;
  const meant = await meantColumn(table, question, columns, models);
  return meant && fitting.includes(meant) ? meant : ownMeasure(table, columns);
}

/**
 * Small models often misjudge a column that is not named, and no ranking is better than a wrong one, so such a column
 * must stand out to both of them.
 */
async function meantColumn(
  table: TableView,
  question: string,
  columns: ColumnView[],
  { embed, rerank }: TextModels,
): Promise<ColumnView | undefined> {
  const measured = question.match(MEASURED)?.join(' ') ?? (MEASURES_VERB.test(question) ? '' : question);
  const named = columns.find(({ name }) => shareNamed(name, measured) === 1);
  if (named || columns.length < 2) return named ?? columns[0];
  const row = best(table.columns, ({ kind, distinct }) => (kind === 'text' ? distinct : 0))!;
  const rankings = columns.map((one) => `${table.title}: the ${spaced(row.name)} with the highest ${wordsFor(one)}`);
  const [asked, ...vectors] = await embed([question, ...rankings]);
  const likeness = vectors.map((vector) => cosine(asked!, vector));
  const [first, second] = [...columns.keys()].sort((a, b) => likeness[b]! - likeness[a]!) as [number, number];
  // A column stands out only for its name if that is given but not as the measure, or if a lesser part of it is.
  const share = shareNamed(columns[first]!.name, question);
  if (likeness[first]! - likeness[second]! < MARGIN || share === 1 || (share > 0 && share < 0.5)) return undefined;
  const logits = rerank ? await Promise.all(rankings.map((ranking) => rerank(question, ranking))) : likeness;
  return logits[first] === Math.max(...logits) ? columns[first] : undefined;
}

/** The column by which a league table's author has ranked it: its first row has the most, and its last the least. */
function ownMeasure({ columns, sample }: TableView, figures: ColumnView[]): ColumnView | undefined {
  if (!columns.some(({ name }) => /^rank(?:ing)?$/i.test(name))) return undefined;
  return figures.find((column) => {
    const at = columns.indexOf(column);
    return sample[0]?.[at] === column.range?.[1] && sample.at(-1)?.[at] === column.range?.[0];
  });
}
