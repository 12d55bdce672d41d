import { unique } from '../../text/collections.ts';
import { UnreadableError } from '../document.ts';
import { escapeInline, heading, collapseSpaces } from './escape.ts';
import { gridToMarkdown } from './tables.ts';

const MAX_DEPTH = 50;
const MAX_COLUMNS = 100;

/** JSON that is data, not pages: a list of flat objects is a table, and any other value a line under its keys. */
export function dataToMarkdown(value: unknown, keys: string[] = []): string {
  if (keys.length > MAX_DEPTH) throw new UnreadableError(`its JSON is nested more than ${MAX_DEPTH} deep`);
  const name = keys.filter(Boolean).join(' / ');
  const titled = (markdown: string): string => (name && markdown ? `${heading(2, name)}\n\n${markdown}` : markdown);
  if (isPlain(value))
    return titled(
      [value]
        .flat()
        .map(cellOf)
        .filter(Boolean)
        .map((text) => `- ${text}`)
        .join('\n'),
    );
  if (Array.isArray(value)) {
    const table = tableOf(value);
    return table ? titled(table) : joined(value.map((item) => dataToMarkdown(item, [...keys, ''])));
  }
  const entries = Object.entries(value as object);
  const lines = entries
    .filter(([, field]) => isPlain(field) && cellOf(field))
    .map(([key, field]) => `- ${cellOf(key)}: ${cellOf(field)}`);
  const nested = entries
    .filter(([, field]) => !isPlain(field))
    .map(([key, field]) => dataToMarkdown(field, [...keys, key]));
  return joined([titled(lines.join('\n')), ...nested]);
}

function tableOf(items: unknown[]): string | undefined {
  const isFlat = (item: unknown): item is object => !isPlain(item) && Object.values(item as object).every(isPlain);
  if (items.every((item) => Array.isArray(item) && isPlain(item))) {
    return gridToMarkdown(items.map((row) => ({ cells: (row as unknown[]).map(cellOf) })));
  }
  if (!items.every(isFlat)) return undefined;
  const rows = items.map((item) => new Map(Object.entries(item)));
  const columns = unique(rows.flatMap((row) => [...row.keys()]));
  if (columns.length > MAX_COLUMNS) return undefined;
  return gridToMarkdown(
    [columns, ...rows.map((row) => columns.map((key) => row.get(key)))].map((row) => ({ cells: row.map(cellOf) })),
  );
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null;
}

function isPlain(value: unknown): boolean {
  return isScalar(value) || (Array.isArray(value) && value.every(isScalar));
}

function cellOf(value: unknown): string {
  return escapeInline(collapseSpaces([value].flat().join(', ')));
}

function joined(blocks: string[]): string {
  return blocks.filter(Boolean).join('\n\n');
}
