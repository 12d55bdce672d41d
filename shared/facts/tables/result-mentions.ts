import { range } from 'd3-array';
import type { Query } from '../../engines/table-query.ts';
import type { Source } from '../../sources/source.ts';
import { defuseMarkers } from '../../text/markers.ts';
import { ordersModel } from '../../text/model-orders.ts';
import { rowText } from '../../text/table.ts';
import type { Mention } from '../fact.ts';
import { anchorAt } from '../mention.ts';
import type { DataTable } from './data-table.ts';
import { type QueryResult, runQuery } from './run-query.ts';

/** A result of more rows than this quotes only the first and the last. */
const MOST_QUOTED_ROWS = 20;

/** A mention for each row of the query's result. None if the query does not fit the table. */
export function resultMentions(
  source: Pick<Source, 'id' | 'text' | 'parts'>,
  table: DataTable,
  query: Query,
): Mention[] {
  return runQuery(table.sheet(), query).flatMap((result) => mentionsOf(result, source, table, query));
}

function mentionsOf(
  { lead, columns, rows }: QueryResult,
  source: Pick<Source, 'id' | 'text' | 'parts'>,
  table: DataTable,
  query: Query,
): Mention[] {
  const sheet = table.sheet();
  // A small table's rows are facts already.
  if (!lead && !table.isLarge) return [];
  const { header, setting } = table.block;

  return rows.map(({ key, cells, used }) => {
    const rested = used.length > 0 ? used : range(sheet.rowCount);
    const quoted = (rested.length > MOST_QUOTED_ROWS ? [rested[0]!, rested.at(-1)!] : rested).map((row) =>
      sheet.spanOf(row),
    );
    const notes = new Map(quoted.flatMap((line) => table.block.notesOf(line)).map((note) => [note.start, note]));
    const around = [...setting, ...notes.values()].filter(({ text }) => !ordersModel(text));
    const context = [...(header ? [header.line] : []), ...around];
    const computedOver = lead ? { start: quoted[0]!.start, end: quoted.at(-1)!.end, rows: rested.length } : undefined;
    return {
      source: source.id,
      text: rowText(columns, cells),
      setting: [
        ...around.map(({ role, text }) => ({ role, text: defuseMarkers(text) })),
        ...(lead ? [{ role: 'lead' as const, text: lead }] : []),
      ],
      anchors: [
        ...quoted.map((line) => anchorAt(source, line)),
        ...context.map((span) => ({ ...anchorAt(source, span), context: true })),
      ],
      row: { columns, cells },
      origin: { table: table.key, isLarge: table.isLarge, query, key, computedOver },
    };
  });
}
