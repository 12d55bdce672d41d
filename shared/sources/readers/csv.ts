import { parse } from 'csv-parse/sync';
import { best, groupBy } from '../../text/collections.ts';
import { decodeText } from '../decode.ts';
import { UnreadableError, type Reading } from '../document.ts';
import { escapeInline, collapseSpaces } from '../markdown/escape.ts';
import { gridToMarkdown } from '../markdown/tables.ts';
import { isRecordHeader, recordDocuments } from '../records.ts';
import { withDecimalPoints } from './decimal-commas.ts';

/** In the order that wins a tie: a comma may be part of a number, and the others hardly are. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;
const DELIMITER_HINT = /^"?sep=(.)"?\n/i;

export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  const decoded = await decodeText(bytes);
  const text = decoded.replace(DELIMITER_HINT, '');
  const delimiter = DELIMITER_HINT.exec(decoded)?.[1] ?? best(DELIMITERS, (candidate) => evenRows(text, candidate))!;
  const rows = parseRows(text, delimiter);

  const headerAt = rows.slice(0, SAMPLE_ROWS).findIndex(isRecordHeader);
  if (headerAt >= 0) {
    const records = rows
      .map((row, index) => ({ row, place: `row ${index + 1}` }))
      .filter(({ row }, index) => index > headerAt && row.some(Boolean))
      .map(({ row, place }) => ({
        place,
        value: Object.fromEntries(rows[headerAt]!.map((name, at) => [name, row[at]])),
      }));
    return { documents: recordDocuments(records, path) };
  }
  const grid = withDecimalPoints(rows, delimiter).map((row) => ({
    cells: row.map((cell) => escapeInline(collapseSpaces(cell))),
  }));
  return { documents: [{ text: gridToMarkdown(grid) }] };
}

function parseRows(text: string, delimiter: string, limit?: number): string[][] {
  const options = { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t', to: limit };
  try {
    return parse(text, options).map((row) => row.map((cell) => cell.trim()));
  } catch (cause) {
    // Tab-separated files are often written with no quoting at all.
    if (delimiter === '\t' || limit) return parse(text, { ...options, quote: false });
    throw new UnreadableError(`corrupt: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/** How many of the first rows the delimiter cuts into the same number of cells. */
function evenRows(text: string, delimiter: string): number {
  if (!text.includes(delimiter)) return 0;
  const cut = parseRows(text, delimiter, SAMPLE_ROWS).filter((row) => row.length > 1);
  return Math.max(0, ...[...groupBy(cut, (row) => row.length).values()].map((rows) => rows.length));
}
