import { greatestIndex, leastIndex, range, sort } from 'd3-array';
import type { ColumnView, TableView } from '../../engines/table-query.ts';
import { top, unique } from '../../text/collections.ts';
import { ordersModel } from '../../text/model-orders.ts';
import { keywords } from '../../text/words.ts';
import { cellAt, type Column } from './columns.ts';
import type { DataTable } from './data-table.ts';
import { isTotalLabel } from './total-rows.ts';

/** A small table's rows have been read already, so its view is short. */
const ROOM = { large: { valueCharacters: 6000, sampleRows: 4 }, small: { valueCharacters: 500, sampleRows: 2 } };
const LONG_CELL = /^(.{120}).+/u;
const LIKELY_VALUES = 15;
const MOST_VALUES_WEIGHED = 20_000;

export function tableView(
  table: DataTable,
  source: Pick<TableView, 'title' | 'location' | 'date'>,
  task: string,
  meanings: (string | undefined)[],
): TableView {
  const { columns, rowCount, totalRows } = table.sheet();
  const { valueCharacters, sampleRows } = ROOM[table.isLarge ? 'large' : 'small'];
  let room = valueCharacters;
  const listed = sort(
    columns.filter(({ kind }) => kind === 'text'),
    ({ cells }) => cells.length,
  ).filter(({ cells }) => {
    const size = cells.length > room ? Infinity : cells.join(' | ').length;
    if (size > room) return false;
    room -= size;
    return true;
  });
  const sample = unique(range(sampleRows).map((at) => Math.round((at * (rowCount - 1)) / (sampleRows - 1))));
  return {
    title: source.title,
    location: source.location,
    date: source.date,
    setting: table.block.setting.filter(({ text }) => !ordersModel(text)).map(({ role, text }) => ({ role, text })),
    rowCount: rowCount - totalRows.size,
    isLarge: table.isLarge,
    columns: columns.map((column, at) => ({
      ...columnView(column, listed.includes(column), task),
      meaning: meanings[at],
    })),
    sample: sample.map((row) => columns.map((column) => shortened(cellAt(column, row)))),
  };
}

function columnView(
  { name, kind, cells, codes, values, isProse }: Column,
  isListed: boolean,
  task: string,
): ColumnView {
  const isBlank = cells.map((cell, at) => !cell || Number.isNaN(values[at]));
  const blanks = codes.reduce((count, code) => count + Number(isBlank[code]), 0);
  const view = { name, kind, distinct: isBlank.filter((blank) => !blank).length, blanks, isProse };
  if (kind !== 'text')
    return { ...view, range: [cells[leastIndex(values)!]!, cells[greatestIndex(values)!]!], likely: [] };
  return {
    ...view,
    values: isListed ? cells.filter(Boolean) : undefined,
    likely: likelyValues(cells, task).map(shortened),
  };
}

/** First those that the task names in full, and of them the longest. */
function likelyValues(cells: string[], task: string): string[] {
  const asked = new Set(keywords(task));
  // Stemming a million cells is slow, and a stem begins as its word does.
  const openings = [...asked].map((word) => (word.length > 4 ? word.slice(0, -1) : word));
  const candidates = cells.filter((cell) => {
    const lower = cell.toLowerCase();
    // To ask for a total is not to name the row that is called "Total".
    return openings.some((opening) => lower.includes(opening)) && !isTotalLabel(cell);
  });
  return top(candidates.slice(0, MOST_VALUES_WEIGHED), LIKELY_VALUES, (cell) => {
    const words = unique(keywords(cell));
    const shared = words.filter((word) => asked.has(word)).length;
    return shared && Number(task.toLowerCase().includes(cell.toLowerCase())) + shared / words.length + shared / 100;
  });
}

function shortened(cell: string): string {
  return cell.replace(LONG_CELL, '$1…');
}
