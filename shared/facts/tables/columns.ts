import { mean } from '../../text/collections.ts';
import { eachRow } from '../../text/lines.ts';
import { defuseMarkers } from '../../text/markers.ts';
import { ordersModel } from '../../text/model-orders.ts';
import { cellText, splitCells } from '../../text/table.ts';
import type { Span } from '../../text/unit.ts';
import type { TableBlock } from '../../text/units.ts';
import { countWords } from '../../text/words.ts';
import { readDates } from './dates.ts';
import { decimalSignsIn, type NumberStyle, readNumbers } from './numbers.ts';
import { findTotalRows } from './total-rows.ts';

const MAX_NAME_CHARACTERS = 200;
const WORDS_OF_PROSE = 4;
const SAMPLED_VALUES = 200;
const NO_VALUE = /^(?:[-–—]{0,2}|#?n\/a|NA|NaN|null)$/i;

/** Each different cell is held and read once, which keeps a million rows small and quick. */
export interface Column {
  name: string;
  kind: 'number' | 'date' | 'text';
  /** Its different cells. */
  cells: string[];
  /** For each row, an index into `cells`. */
  codes: Uint32Array;
  /** What each of `cells` is worth: NaN if blank, and a date as 20240331. Empty for text. */
  values: number[];
  style?: NumberStyle;
  isProse: boolean;
}

export interface Sheet {
  columns: Column[];
  rowCount: number;
  /** Where a row stands in the source. */
  spanOf(row: number): Span;
  /** Rows that sum up others. */
  totalRows: Set<number>;
  /** Rows that equal others' sum, perhaps by chance. */
  doubtfulRows: Set<number>;
}

export function columnNamed({ columns }: Sheet, name: string): Column | undefined {
  return columns.find((column) => column.name === name);
}

export function cellAt({ cells, codes }: Column, row: number): string {
  return cells[codes[row]!]!;
}

export function valueAt({ values, codes }: Column, row: number): number {
  return values[codes[row]!]!;
}

export function readColumns(block: TableBlock, language: string): Sheet {
  const { header, body, text } = block;
  const [starts, ends]: [number[], number[]] = [[], []];
  for (const row of eachRow(body)) {
    // A header may be repeated on each page, and a row may be blank or struck out.
    if (row.text === header?.line.text || !/[^-:|\s\u200b]/.test(row.text)) continue;
    starts.push(row.start);
    ends.push(row.end);
  }
  const names = distinctNames(header?.cells ?? splitCells(body[0]!.text).map(() => ''));
  const cursors = Uint32Array.from(starts).map((start) => start + Number(text[start] === '|'));
  const read = names.map(() => nextColumn(block, cursors, ends));
  const signs = decimalSignsIn(
    read.map(({ cells }) => cells),
    language,
  );
  const columns = read.map(({ cells, codes }, at): Column => {
    const given = cells.map((cell) => (NO_VALUE.test(cell) ? '' : cell));
    const column = { name: names[at]!, codes, cells, isProse: false };
    const numbers = readNumbers(given, signs[at]);
    if (numbers) return { ...column, kind: 'number', ...numbers };
    const dates = readDates(given);
    if (dates) return { ...column, kind: 'date', values: dates };
    const isProse = mean(given.filter(Boolean).slice(0, SAMPLED_VALUES).map(countWords)) >= WORDS_OF_PROSE;
    return { ...column, kind: 'text', cells: cells.map(harmless), values: [], isProse };
  });
  const spanOf = (row: number): Span => ({ start: starts[row]!, end: ends[row]! });
  const isBold = (row: number): boolean => text.slice(starts[row], ends[row]).includes('**');
  return { columns, rowCount: starts.length, spanOf, ...findTotalRows(columns, isBold, language) };
}

/** Reads one cell of every line, and moves its cursor on. One column's index at a time takes far less memory than all. */
function nextColumn(
  { text, citesByNumber }: TableBlock,
  cursors: Uint32Array,
  ends: number[],
): Pick<Column, 'cells' | 'codes'> {
  const known = new Map<string, number>();
  const codes = cursors.map((start, row) => {
    let end = start;
    while (end < ends[row]! && (text[end] !== '|' || text[end - 1] === '\\')) end++;
    cursors[row] = end + 1;
    const cell = text.slice(start, end).trim();
    let code = known.get(cell);
    if (code === undefined) known.set(cell, (code = known.size));
    return code;
  });
  return { cells: Array.from(known.keys(), (cell) => cellText(cell, citesByNumber)), codes };
}

function harmless(text: string): string {
  return ordersModel(text) ? '' : defuseMarkers(text);
}

function distinctNames(header: string[]): string[] {
  const names = header.map((cell) => harmless(cell.slice(0, MAX_NAME_CHARACTERS)));
  return names.map((name, at) => {
    if (!name) return `Column ${at + 1}`;
    return names.indexOf(name) < at ? `${name} (column ${at + 1})` : name;
  });
}
