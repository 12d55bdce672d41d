import { range } from 'd3-array';
import { groupBy, mean, unique } from '../../text/collections.ts';
import type { Column } from './columns.ts';
import { figureAt, leeway, rowsUpTo, runBeside, type SummedRun, summedRun } from './runs.ts';

/** How many coincidences as good as this one a table of its size may be expected to hold. */
const EXPECTED = { sure: 0.015, doubtful: 0.3 };
/** The chance that a row stands out from its neighbours for no reason. */
const STANDS_OUT = 0.01;
const LEAST_PARTS_OF_ALL = 4;

export interface Subtotals {
  sure: number[];
  doubtful: number[];
}

/**
 * Rows with ordinary names, such as "Europe", that equal the rows above or below them. Any one sign of that may be
 * chance, so it takes two to be sure: a second column, the next group, or a row that stands out.
 */
export function findSubtotals(columns: Column[], known: Set<number>, isBold: (row: number) => boolean): Subtotals {
  const numbers = columns.filter(({ kind }) => kind === 'number');
  const hasFigures = (row: number): boolean => numbers.some((column) => figureAt(column, row));
  const rows = range(columns[0]!.codes.length).filter((row) => !known.has(row) && hasFigures(row));
  const isBlank = ({ cells, codes }: Column, row: number): boolean => !cells[codes[row]!];
  const standsOut = ({ row, parts }: SummedRun): boolean =>
    (isBold(row) && !parts.some(isBold)) ||
    columns.some((one) => one.kind !== 'number' && isBlank(one, row) && !parts.some((part) => isBlank(one, part)));

  const found: Subtotals = { sure: [], doubtful: [] };
  for (const step of [-1, 1]) {
    const inOrder = step > 0 ? rows : rows.toReversed();
    const runAt = (at: number): SummedRun | undefined => {
      const row = inOrder[at]!;
      const ofAll = at === 0 && rows.length > 2 && summedRun(numbers, row, rowsUpTo(row, inOrder.at(-1)!, known));
      const run = ofAll || runBeside(numbers, row, step, known);
      return run && { ...run, parts: run.parts.filter(hasFigures) };
    };
    for (const { chain, from, to } of chainsOf(rows.length, runAt)) {
      // A figure that comes round again, or a group of one, shows nothing new.
      const telling = groupBy(
        chain.filter(({ parts }) => parts.length > 1),
        (run) => figureAt(run.columns[0]!, run.row),
      );
      const runs = Array.from(telling.values(), ([first]) => first!);
      if (runs.length === 0 || chain.filter(({ parts }) => parts.length < 2).length > runs.length) continue;
      const signs = [...runs.flatMap(chancesOf), ...(runs.some(standsOut) ? [STANDS_OUT] : [])];
      const edges = Number(from === 0) + Number(to === rows.length);
      // A chain may start at any row, and one that reaches the table's ends has fewer ways to.
      const tries = [rows.length, 1, 0.2][edges]! * (1 + numbers.length - chain[0]!.columns.length) ** 2;
      const expected = signs.reduce((product, chance) => product * chance, tries);
      const isOfAll = edges === 2 && chain.length === 1 && rows.length > LEAST_PARTS_OF_ALL;
      const isSure = signs.length > 1 && expected < EXPECTED.sure;
      if (isSure || isOfAll || expected < EXPECTED.doubtful)
        for (const { row } of chain) found[isSure ? 'sure' : 'doubtful'].push(row);
    }
  }
  return found;
}

/** Runs that follow one another with no row between, and the places where they begin and end. */
function* chainsOf(
  count: number,
  runAt: (at: number) => SummedRun | undefined,
): Generator<{ chain: SummedRun[]; from: number; to: number }> {
  for (let from = 0; from < count; from++) {
    const chain: SummedRun[] = [];
    let to = from;
    for (let run = runAt(to); run; run = to < count ? runAt(to) : undefined) {
      chain.push(run);
      to += run.parts.length + 1;
    }
    if (chain.length === 0) continue;
    yield { chain, from, to };
    if (chain.length > 1) from = to;
  }
}

/** For each column, how likely it is to add up by chance. A column that is another in proportion is no further sign. */
function chancesOf({ row, parts, columns }: SummedRun): number[] {
  const shareOf = (column: Column, part: number): number => figureAt(column, part) / figureAt(column, row);
  const areAlike = (a: Column, b: Column): boolean =>
    parts.every((part) => Math.abs(shareOf(a, part) - shareOf(b, part)) < 0.01);
  return unique(columns.map((column) => columns.find((other) => areAlike(column, other))!)).map((column) => {
    const unit = 10 ** -column.style!.decimals;
    const [figure, ...sizes] = [row, ...parts].map((at) => Math.round(figureAt(column, at) / unit));
    const isExact = sizes.reduce((sum, size) => sum + size) === figure;
    // Round figures meet more easily than others, and so do figures that need only come close.
    const target = isExact
      ? sizes.map(Math.abs).reduce(commonDivisor)
      : 1 + (2 * leeway(column, figure! * unit, parts.length)) / unit;
    const chance = Math.min(1, target / mean(sizes.map(Math.abs)));
    // Few rows are as large as many others together, unless those cancel out.
    return sizes.some((size) => size * figure! < 0)
      ? chance * Math.sqrt(parts.length)
      : chance / Math.sqrt(parts.length);
  });
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
