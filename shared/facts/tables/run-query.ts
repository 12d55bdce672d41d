import { group, range, sort, sum } from 'd3-array';
import { MAX_RESULT_ROWS, PLACE, type Query, ROW_COUNT } from '../../engines/table-query.ts';
import { sameCells, unique } from '../../text/collections.ts';
import type { Sheet } from './columns.ts';
import { figureOf } from './figure.ts';
import { type Condition, conditionOf } from './filter.ts';
import { groupLabels, labelOf, rowLabels } from './labels.ts';
import { leadOf, supposing } from './lead.ts';
import { lowest } from './ranking.ts';
import { namingColumns, unitColumns } from './special-columns.ts';

export interface QueryResult {
  /** What was worked out, in words. Undefined where rows were only looked up. */
  lead?: string;
  columns: string[];
  rows: { key: string; cells: string[]; used: number[] }[];
}

/**
 * Nothing if the query does not fit the table, or would need a guess. Two results if it turns on whether some rows are
 * totals, which the figures leave open.
 */
export function runQuery(sheet: Sheet, query: Query): QueryResult[] {
  const counting = resultOf(sheet, query);
  if (!counting) return [];
  if (sheet.doubtfulRows.size === 0) return [counting];
  const without = resultOf({ ...sheet, totalRows: new Set([...sheet.totalRows, ...sheet.doubtfulRows]) }, query)!;
  const cellsOf = ({ rows }: QueryResult): string[] => rows.flatMap(({ cells }) => cells);
  if (sameCells(cellsOf(counting), cellsOf(without))) return [counting];

  const names = unique(namesOf(sheet, [...sheet.doubtfulRows]));
  const rows = without.rows.map((row) => ({ ...row, key: `${row.key}\twithout` }));
  return [
    { ...counting, lead: supposing(names, false, counting.lead!) },
    { ...without, lead: supposing(names, true, without.lead!), rows },
  ];
}

function namesOf(sheet: Sheet, rows: number[]): string[] {
  const labels = namingColumns(sheet).map(labelOf);
  return sort(rows).map((row) => labels.flatMap((label) => label.of(row) || []).join(' ') || `row ${row + 1}`);
}

function resultOf(sheet: Sheet, query: Query): QueryResult | undefined {
  const conditions = query.where.map((filter) => conditionOf(filter, sheet));
  if (!isComplete(conditions)) return undefined;
  const { rows, totalRowsLeftOut } = rowsMeeting(conditions, sheet, query);
  const isTotalled = isTotal(query);
  const measures = isTotalled && query.figures.length === 0 ? [ROW_COUNT] : query.figures;
  const figures = measures.map((measure) => figureOf(measure, sheet, rows));
  const addsAmounts = measures.some(({ total, column }) => column && total !== 'count' && total !== 'distinct');
  const units = addsAmounts ? unitColumns(sheet, rows) : [];
  const labels = isTotalled ? groupLabels(sheet, query, units) : rowLabels(sheet, query, units);
  if (!isComplete(figures) || !isComplete(labels)) return undefined;
  if ((isTotalled && measures.some(({ total }) => !total)) || (query.rank && !figures[0])) return undefined;

  const where = conditions.flatMap(({ words }) => words || []);
  const scope = { tableRows: sheet.rowCount - sheet.totalRows.size, rows: rows.length, where, totalRowsLeftOut };
  if (rows.length === 0) return { lead: leadOf(scope), columns: ['Rows'], rows: [{ key: '', cells: ['0'], used: [] }] };

  const keyLabels = isTotalled ? labels : namingColumns(sheet).map(labelOf);
  const keyOf = (row: number): string => keyLabels.map((label) => label.of(row)).join('\t');
  const groups = isTotalled ? [...group(rows, keyOf)] : undefined;
  if (query.groupBy.some(({ period }) => period)) groups!.sort(([a], [b]) => (a < b ? -1 : 1));
  const count = (groups ?? rows).length;
  const rowsOf = (at: number): number[] => groups?.[at]![1] ?? [rows[at]!];

  const limit = Math.min(query.limit > 0 ? query.limit : Infinity, MAX_RESULT_ROWS);
  const sign = query.rank === 'highest' ? -1 : 1;
  const isRanked = query.rank && (!isTotalled || labels.length > 0);
  const ranking = isRanked ? lowest(count, (at) => sign * figures[0]!.of(rowsOf(at)).value, limit) : undefined;
  const shown = (ranking?.order ?? range(Math.min(count, limit))).map(rowsOf);
  const lead = leadOf({
    ...scope,
    groupedBy: isTotalled ? labels.map(({ name }) => name) : undefined,
    listed: { shown: shown.length, of: ranking?.of ?? count },
    ranking: ranking && {
      ...ranking,
      rank: query.rank,
      by: figures[0]!.name,
      mixedUnits: units.map(({ name }) => name),
    },
    lacking: (isTotalled ? figures : figures.slice(0, ranking ? 1 : 0)).map((figure) => ({
      figure: figure.name,
      rows: sum(rows, (row) => Number(!figure.uses(row))),
    })),
  });

  const seen = new Map<string, number>();
  return {
    lead: isLookUp(query) && shown.length === count ? undefined : lead,
    columns: [...(ranking ? [PLACE] : []), ...[...labels, ...figures].map(({ name }) => name)],
    rows: shown.map((used, at) => {
      const key = keyOf(used[0]!);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const cells = [...labels.map((label) => label.of(used[0]!)), ...figures.map((figure) => figure.of(used).text())];
      return { key: `${key}\t${seen.get(key)}`, cells: ranking ? [String(ranking.places[at]), ...cells] : cells, used };
    }),
  };
}

function rowsMeeting(
  conditions: Condition[],
  sheet: Sheet,
  query: Query,
): { rows: number[]; totalRowsLeftOut: string[] } {
  const matching = range(sheet.rowCount).filter((row) => conditions.every((condition) => condition.holds(row)));
  if (isLookUp(query)) {
    // Of too many matches, the closest are shown.
    const isGraded = conditions.some(({ fit }) => fit);
    const rows = isGraded ? sort(matching, (row) => -sum(conditions, ({ fit }) => fit?.(row))) : matching;
    return { rows, totalRowsLeftOut: [] };
  }
  const parts = matching.filter((row) => !sheet.totalRows.has(row));
  // Total rows that alone were asked for by name stay, since nothing is then counted twice.
  const rows = parts.length === 0 && query.where.some(({ is }) => is === 'in') ? matching : parts;
  const leftOut = rows === parts ? matching.filter((row) => sheet.totalRows.has(row)) : [];
  return { rows, totalRowsLeftOut: namesOf(sheet, leftOut) };
}

function isTotal({ groupBy, figures }: Query): boolean {
  return groupBy.length > 0 || figures.some(({ total }) => total);
}

/** It only names rows, and works nothing out. */
function isLookUp(query: Query): boolean {
  const { rank, figures, where } = query;
  return (
    !isTotal(query) && !rank && figures.every(({ op }) => !op) && where.every(({ is }) => is === 'in' || is === 'has')
  );
}

function isComplete<T>(items: (T | undefined)[]): items is T[] {
  return !items.includes(undefined);
}
