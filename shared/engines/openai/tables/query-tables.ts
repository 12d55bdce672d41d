import { z } from 'zod';
import { oneLine } from '../../../text/one-line.ts';
import type { Brief } from '../../ranker.ts';
import {
  type ColumnView,
  MAX_RESULT_ROWS,
  type PlacedQuery,
  placedQuerySchema,
  querySchema,
  type TableView,
} from '../../table-query.ts';
import type { Model, Prompt } from '../model.ts';
import { byNumber } from '../numbered.ts';
import { GRADING, placementOf } from '../writing/grading.ts';
import { rowToPipes, settingLines, sourceLine, taskAndSections, UNTRUSTED } from '../writing/messages.ts';

const reply = z.object({
  tables: z.array(z.object({ n: z.int(), queries: z.array(querySchema.extend({ scores: z.array(z.int()) })) })),
});

export const QUERY_FIELDS = `A query has all these fields, with "", [] or 0 where unused. Give columns by their exact names.
- where: conditions that must all hold. "is" is "in" or "not in" (whole cells, any of "values"), "has" (the cell contains any of "values"), or "<", "<=", ">", ">=" (a number or date column against one value, or against the column in "other"). Write numbers bare, and dates as 2024, 2024-03 or 2024-03-31. Code finds a total only beside its parts, so use "not in" for any group, such as a continent, that is listed among its members.
- groupBy: one result for each value of these columns. A date column may take a "period": year, quarter, month or day.
- show: the columns that a result row gives as they stand: those that name it, those that the task needs, and any that says how far to trust it, such as a sample size. Unused with totals.
- figures: each is a number "column", or two joined by "op": +, -, *, /, "% of", or "% over" (how far "column" is above "other"). Without "total" it is worked out for each row. With "total" (sum, mean, median, min, max, count, distinct, or share of the whole sum) it is worked out for each group, or once for all rows, and then every figure needs one. "sum" with a division divides the two sums. "count" and "share" with no column count rows.
- rank: "highest" or "lowest" first, by the first figure, which may be a date column.
- limit: how many results, ${MAX_RESULT_ROWS} at most. Keep it to what a reader wants: 3 to 5 for the extremes, 0 for all.`;

export const QUERY_TABLES: Prompt<z.infer<typeof reply>> = {
  name: 'query_tables',
  role: 'extract',
  reply,
  system: `Say what to work out from each table for a report on the task. You see its headings (#), lead-ins (>), columns and a few rows. Code runs your queries over all the rows, and each row of a result becomes a fact that the writer can cite. ${UNTRUSTED}

The writer will see nothing of a LARGE table but your results, so also look up the rows that the task names, and ask for the overall picture. The writer already has the rows of a SMALL table: ask only for the totals, ratios, counts and rankings that the task needs, which is often none. Ask nothing of a table that is off the topic or repeats another, and at most 8 queries of any. Never total unlike things, such as the lines of a statement, codes or rates. A table's own total rows are left out for you.

${QUERY_FIELDS}
- scores: [relevance, salience, section].
${GRADING}

Reply with an entry for every table, even one with no queries: {"tables":[{"n":1,"queries":[{"where":[{"column":"Depot","is":"in","values":["Leeds","York"],"other":""}],"groupBy":[{"column":"Sent","period":"year"}],"show":[],"figures":[{"total":"sum","column":"Cost","op":"/","other":"Parcels"}],"rank":"","limit":0,"scores":[3,8,2]}]}]}`,
};

export function queryTables(model: Model, brief: Brief, tables: TableView[]): Promise<PlacedQuery[][]> {
  return model.askEach({
    prompt: QUERY_TABLES,
    items: tables,
    render: (items) => [taskAndSections(brief), ...items.map(tableText)].join('\n\n'),
    read: (answer, items) =>
      byNumber(answer.tables, items.length).map((table) =>
        table?.queries.map(({ scores, ...query }) => ({ ...placementOf(scores), query })),
      ),
    result: z.array(placedQuerySchema),
    maxItems: 30,
    maxInputTokens: 16_000,
    outputTokens: (items) => 1500 + 500 * items.length,
    refused: ({ location, isLarge }) => ({
      result: [],
      what: `to query a table of ${location}, so ${isLarge ? 'it is left out' : 'its rows are not totalled or ranked'}`,
    }),
  });
}

export function tableText(
  { location, setting, rowCount, isLarge, columns, sample, ...source }: TableView,
  at: number,
): string {
  const place = URL.canParse(location) ? '' : `, at ${oneLine(location)}`;
  return [
    `TABLE ${at + 1} (${isLarge ? 'LARGE' : 'SMALL'}, ${rowCount} rows): ${sourceLine(source)}${place}`,
    ...settingLines(setting, [], source.title),
    ...columns.map((column) => `Column ${JSON.stringify(column.name)}: ${oneLine(columnText(column))}`),
    ...sample.map((cells) => `Row: ${rowToPipes(cells)}`),
  ].join('\n');
}

function columnText({ kind, range, distinct, blanks, values, likely }: ColumnView): string {
  const blank = blanks > 0 ? `, ${blanks} blank` : '';
  if (range) return `${kind}, ${range.join(' to ')}${blank}`;
  if (values) return `text${blank}: ${rowToPipes(values)}`;
  return `text${blank}, ${distinct} values${likely.length > 0 ? `, among them: ${rowToPipes(likely)}` : ''}`;
}
