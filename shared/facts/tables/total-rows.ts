import { range } from 'd3-array';
import { best } from '../../text/collections.ts';
import type { Column, Sheet } from './columns.ts';
import { findRegions } from './regions.ts';
import { addsUp, LONGEST_RUN, runBeside } from './runs.ts';
import { findSubtotals } from './subtotals.ts';

const TOTAL = String.raw`(?:(?:grand |sub-? ?|sous-)?tota(?:ls?|le|al|ux)|sum|average|mean|overall|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|итого|всего|[合总總小][计計]|平均|합계)`;
const IS_TOTAL = new RegExp(`^${TOTAL}:?$`, 'iu');
const SAYS_TOTAL = new RegExp(String.raw`(?<![a-z])${TOTAL}(?![a-z])`, 'iu');
/** Countries, regions, the world. */
const MOST_LEVELS = 3;

export function isTotalLabel(cell: string): boolean {
  return IS_TOTAL.test(cell);
}

/** Rows that sum up others, and rows that may. */
export function findTotalRows(
  columns: Column[],
  isBold: (row: number) => boolean,
  language: string,
): Pick<Sheet, 'totalRows' | 'doubtfulRows'> {
  const numbers = columns.filter(({ kind }) => kind === 'number');
  const { labelled, named } = labelledTotals(columns, numbers);
  const regions = findRegions(columns, language);
  const [totalRows, doubtfulRows] = [new Set([...labelled, ...regions.sure]), new Set(regions.doubtful)];
  for (let level = 0; level < MOST_LEVELS && numbers.length > 0; level++) {
    const { sure, doubtful } = findSubtotals(columns, new Set([...totalRows, ...doubtfulRows]), isBold);
    for (const row of sure) totalRows.add(row);
    for (const row of doubtful) if (!totalRows.has(row)) doubtfulRows.add(row);
    if (sure.length + doubtful.length === 0) break;
  }

  // A grand total that calls itself one shows which rows it has counted.
  const rows = range(columns[0]!.codes.length);
  const ends = [rows.length - 1, 0].filter((row) => labelled.has(row) || named.includes(row));
  const readings = [labelled, totalRows, new Set([...totalRows, ...doubtfulRows])];
  for (const end of ends) {
    const columnsBearingOut = (totals: Set<number>): number => {
      const parts = rows.filter((row) => row !== end && !totals.has(row));
      return numbers.filter((column) => addsUp(column, end, parts)).length;
    };
    const totals = best(readings, columnsBearingOut, 1);
    if (totals) return { totalRows: new Set([...totals, end]), doubtfulRows: new Set() };
  }
  return { totalRows, doubtfulRows };
}

/**
 * A label alone decides only if it is "Total" and no more, since "Total Energies" is a name. A row that is `named` with
 * such a word, or has no label, must also equal a run of rows beside it.
 */
function labelledTotals(columns: Column[], numbers: Column[]): { labelled: Set<number>; named: number[] } {
  const rowCount = columns[0]!.codes.length;
  const labels = columns.filter(({ kind }) => kind === 'text');
  const rowsWhere = (column: Column, test: (cell: string) => boolean): number[] => {
    const passes = column.cells.map(test);
    return passes.includes(true) ? range(rowCount).filter((row) => passes[column.codes[row]!]) : [];
  };
  const labelled = new Set(labels.flatMap((column) => rowsWhere(column, isTotalLabel)));

  const named = labels.flatMap((column) => rowsWhere(column, (cell) => SAYS_TOTAL.test(cell)));
  const unnamed = labels[0] ? rowsWhere(labels[0], (cell) => !cell) : [];
  const isUnlabelled = (row: number): boolean =>
    columns.every((one) => one.kind === 'number' || !one.cells[one.codes[row]!]);
  // A word that very many rows hold is part of their names.
  const suspects = [named, unnamed.filter(isUnlabelled)].filter(
    (rows) => rows.length <= Math.min(rowCount / 2, LONGEST_RUN),
  );
  for (const row of suspects.flat().sort((a, b) => a - b)) {
    if ([-1, 1].some((step) => (runBeside(numbers, row, step, labelled)?.parts.length ?? 0) > 1)) labelled.add(row);
  }
  return { labelled, named };
}
