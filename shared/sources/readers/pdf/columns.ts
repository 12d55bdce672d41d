import { best } from '../../../text/collections.ts';
import type { Box } from './lines.ts';

type Extent = Pick<Box, 'left' | 'right'>;

/** Puts each box in the column that it overlaps most, so that an empty cell shifts nothing. */
export function inColumns(run: Box[][]): (Box | undefined)[][] {
  const fullest = best(run, (row) => row.length)!;
  const full = run.filter((row) => row.length === fullest.length);
  const columns = fullest.map((_, at): Extent => ({
    left: Math.min(...full.map((row) => row[at]!.left)),
    right: Math.max(...full.map((row) => row[at]!.right)),
  }));
  return run.map((row) => {
    if (row.length === columns.length) return row;
    const cells: (Box | undefined)[] = columns.map(() => undefined);
    for (const box of row.flatMap((cell) => splitAtColumns(cell, columns))) {
      const overlap = (column: number): number =>
        Math.min(box.right, columns[column]!.right) - Math.max(box.left, columns[column]!.left);
      const column = best(columns.keys(), overlap)!;
      cells[column] = { ...box, lines: [...(cells[column]?.lines ?? []), ...box.lines] };
    }
    return cells;
  });
}

/** PDF.js joins cells that nearly touch. A figure and its neighbour part again at the space where a column starts. */
function splitAtColumns(box: Box, columns: Extent[]): Box[] {
  const [line] = box.lines;
  const next = columns.find(
    (column, index) => index > 0 && box.left < columns[index - 1]!.right && box.right > column.left,
  );
  if (!line || !next || box.lines.length > 1) return [box];
  const positionOf = (offset: number): number => box.left + ((box.right - box.left) * offset) / line.text.length;
  const spaces = [...line.text.matchAll(/(?<=[\d%]) | (?=\d)/g)].map(({ index }) => index);
  const space = best(spaces, (offset) => -Math.abs(positionOf(offset + 1) - next.left), -1.5 * line.size);
  if (space === undefined) return [box];
  const part = (text: string, left: number, right: number): Box => ({
    left,
    right,
    lines: [{ ...line, text, left, right }],
  });
  return [
    part(line.text.slice(0, space), box.left, positionOf(space)),
    ...splitAtColumns(part(line.text.slice(space + 1), next.left, box.right), columns),
  ];
}
