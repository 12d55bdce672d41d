import type { Line } from './lines.ts';
import { plainText } from './plain-text.ts';
import { splitSentences } from './sentences.ts';
import type { Excerpt, Unit } from './unit.ts';

const MAX_ROW_CHARACTERS = 4000;
const MAX_COLUMN_CHARACTERS = 200;

type Row = Excerpt & Pick<Unit, 'kind' | 'row'>;

export function isTableRule(line: string): boolean {
  return line.includes('|') && line.includes('-') && !/[^-|:\s]/.test(line);
}

/** A table's rows, and the caption that a spreadsheet may hold above its real header. */
export function readTable(source: string, lines: Line[]): { caption?: Excerpt; rows: Row[] } {
  const parsed = lines.filter((line) => !isTableRule(line.text)).map((line) => ({ line, cells: cellsOf(line.text) }));
  const filled = parsed.filter(({ cells }) => cells.some(Boolean));
  const [first, second] = filled;
  if (!first) return { rows: [] };

  const isCaptioned = filled.length > 2 && countFilled(first.cells) === 1 && countFilled(second!.cells) > 2;
  const body = filled.slice(isCaptioned ? 1 : 0);
  const isRuled = isTableRule(lines[1]?.text ?? '') && first === parsed[0];
  const header = body.length > 1 && (isRuled || looksLikeHeader(body[0]!.cells)) ? body.shift() : undefined;
  const names = header?.cells.map((name) => name.slice(0, MAX_COLUMN_CHARACTERS)) ?? [];

  const rows = body.flatMap(({ line, cells }): Row[] => {
    if (line.text.length > MAX_ROW_CHARACTERS && cells.join('').length > MAX_ROW_CHARACTERS)
      return asProse(source, line);
    const columns = cells.map((_, index) => names[index] ?? '');
    const span = { start: line.start, end: line.end, text: rowText(columns, cells) };
    if (!header) return [{ ...span, kind: 'item' }];
    return [
      { ...span, kind: 'row', row: { header: { start: header.line.start, end: header.line.end }, columns, cells } },
    ];
  });
  if (!isCaptioned) return { rows };
  return { caption: { start: first.line.start, end: first.line.end, text: first.cells.join('') }, rows };
}

function rowText(columns: string[], cells: string[]): string {
  if (cells.length === 2 && cells.every(Boolean) && !columns.some(Boolean))
    return `${cells[0]!.replace(/:$/, '')}: ${cells[1]}`;
  return cells
    .flatMap((cell, index) => (cell ? [columns[index] ? `${columns[index]}: ${cell}` : cell] : []))
    .join('; ');
}

function cellsOf(line: string): string[] {
  return line
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) =>
      /^\s*[-+*#>]/.test(cell) ? plainText(`\\${cell.trim()}`.replace(/^\\(?=\*\S)/, '')) : plainText(cell),
    );
}

function countFilled(cells: string[]): number {
  return cells.filter(Boolean).length;
}

function looksLikeHeader(cells: string[]): boolean {
  return cells.length > 2 && cells.every((cell) => cell.length < 40 && !/^\W?\d/.test(cell));
}

/** A layout table holds whole pages in its cells. */
function asProse(source: string, line: Line): Row[] {
  return splitSentences(line.text).map((span) => {
    const [start, end] = [line.start + span.start, line.start + span.end];
    return { start, end, kind: 'sentence', text: plainText(source.slice(start, end).replaceAll('|', ' ')) };
  });
}
