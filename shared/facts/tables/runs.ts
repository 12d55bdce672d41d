import type { Column } from './columns.ts';

export const LONGEST_RUN = 1000;
/** Gains and losses come to any figure in the end. */
const LONGEST_MIXED_RUN = 12;
const ROUNDING = 1 / 200;

/** A row whose figures are the sum of the rows next to it. */
export interface SummedRun {
  row: number;
  parts: number[];
  /** The columns in which they add up. */
  columns: Column[];
}

export function figureAt({ values, codes }: Column, row: number): number {
  return values[codes[row]!]! || 0;
}

/** Rounded parts may miss their total by a little. */
export function leeway({ style }: Column, figure: number, parts: number): number {
  return Math.min(Math.sqrt(parts) * 10 ** -style!.decimals, Math.abs(figure) * ROUNDING);
}

export function addsUp(column: Column, row: number, parts: number[]): boolean {
  const figure = figureAt(column, row);
  const total = parts.reduce((sum, part) => sum + figureAt(column, part), 0);
  return figure !== 0 && Math.abs(total - figure) <= leeway(column, figure, parts.length);
}

/** The shortest run, above the row or below it as `step` says, that comes to its figures. It passes over `skipped`. */
export function runBeside(numbers: Column[], row: number, step: number, skipped: Set<number>): SummedRun | undefined {
  for (const column of numbers) {
    const figure = figureAt(column, row);
    let sum = 0;
    let count = 0;
    let isMixed = false;
    for (let at = row + step; figure && at >= 0 && at < column.codes.length; at += step) {
      const part = figureAt(column, at);
      if (!part || (skipped.size > 0 && skipped.has(at))) continue;
      sum += part;
      count++;
      isMixed ||= part * figure < 0;
      const miss = Math.abs(sum - figure);
      if (miss <= Math.abs(figure) * ROUNDING && miss <= leeway(column, figure, count)) {
        const run = summedRun(numbers, row, rowsUpTo(row, at, skipped));
        if (run) return run;
      }
      // Takings may come before the costs that bring them down. Otherwise a run that has gone too far is over.
      if (isMixed ? count >= LONGEST_MIXED_RUN : count >= LONGEST_RUN || (count > 1 && sum / figure > 1)) break;
    }
  }
  return undefined;
}

/** Undefined unless the parts add up. Rates and prices do not, so they may be the fewer, or lie among their parts'. */
export function summedRun(numbers: Column[], row: number, parts: number[]): SummedRun | undefined {
  const given = numbers.filter((column) => figureAt(column, row));
  const columns = given.filter((column) => addsUp(column, row, parts));
  const isMiddling = (column: Column): boolean =>
    [-1, 1].every((sign) => parts.some((part) => sign * figureAt(column, part) >= sign * figureAt(column, row)));
  const fits = columns.length * 2 >= given.length || given.every((one) => columns.includes(one) || isMiddling(one));
  return columns.length > 0 && fits ? { row, parts, columns } : undefined;
}

/** The rows after `from`, as far as `to`, which may be above it. */
export function rowsUpTo(from: number, to: number, skipped: Set<number>): number[] {
  const step = Math.sign(to - from);
  return Array.from({ length: Math.abs(to - from) }, (_, at) => from + step * (at + 1)).filter(
    (row) => !skipped.has(row),
  );
}
