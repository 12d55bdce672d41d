import { read as readWorkbook, SSF, utils, type CellObject, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { failed, skipped, UnreadableError, type Document, type Reading } from '../../document.ts';
import { escapeInline, heading, collapseSpaces } from '../../markdown/escape.ts';
import { joinParts } from '../../markdown/parts.ts';
import type { Grid } from '../../markdown/grid.ts';
import { gridToMarkdown } from '../../markdown/tables.ts';
import { ENCRYPTED, isZip, openPackage } from './package.ts';

/** Excel shows its default date in the reader's locale, so the order of day and month would be a guess. */
const DEFAULT_DATE = 'yyyy-mm-dd';
const UNNAMED_SHEET = /^(?:sheet|tabelle|feuil|hoja|工作表) ?\d*$/i;
const MAX_MERGED_COLUMNS = 100;

export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  // Many an export that is named .xls is really HTML or a newer workbook, and the parser takes them all.
  if (!/\.xls$/i.test(path) || isZip(bytes)) await openPackage(bytes);
  const workbook = open(bytes);
  const date1904 = workbook.Workbook?.WBProps?.date1904 ?? false;
  const isHidden = (index: number): boolean => Boolean(workbook.Workbook?.Sheets?.[index]?.Hidden);
  const sheets = workbook.SheetNames.filter((_, index) => !isHidden(index)).map((name) => {
    const body = gridToMarkdown(gridOf(workbook.Sheets[name] ?? {}, date1904));
    const isUnnamed = UNNAMED_SHEET.test(name) && workbook.SheetNames.length === 1;
    return {
      label: /\bsheet/i.test(name) ? name : `sheet ${name}`,
      text: !body || isUnnamed ? body : `${heading(2, name)}\n\n${body}`,
    };
  });
  const hidden = workbook.SheetNames.filter((_, index) => isHidden(index)).map((name): Document => ({
    location: `${path}#${name}`,
    title: name,
    text: '',
    unread: skipped('hidden sheet'),
  }));
  return { documents: [joinParts(sheets), ...hidden, ...uncalculated(workbook, path)] };
}

function open(bytes: Uint8Array): WorkBook {
  try {
    return readWorkbook(bytes, { dense: true, dateNF: DEFAULT_DATE, cellNF: true, cellHTML: false, sheetStubs: true });
  } catch (cause) {
    if (!/password|encrypt/i.test(String(cause))) throw cause;
    throw new UnreadableError(ENCRYPTED, { cause });
  }
}

function rowsOf(sheet: WorkSheet | undefined): (CellObject[] | undefined)[] {
  return sheet?.['!data'] ?? [];
}

/** A script writes formulas without their results. Excel would show them, so leaving them blank is a failure. */
function uncalculated(workbook: WorkBook, path: string): Document[] {
  const isUncalculated = (cell: CellObject | undefined): boolean => cell?.f !== undefined && lacksValue(cell);
  for (const name of workbook.SheetNames) {
    const rows = rowsOf(workbook.Sheets[name]);
    const r = rows.findIndex((row) => row?.some(isUncalculated));
    if (r < 0) continue;
    const address = `${name}!${utils.encode_cell({ r, c: rows[r]!.findIndex(isUncalculated) })}`;
    const reason = `formulas such as ${address} have no saved result: open the workbook and save it again`;
    return [{ location: `${path}#formulas`, text: '', unread: failed(reason) }];
  }
  return [];
}

function lacksValue(cell: CellObject): boolean {
  return cell.t === 'z' || cell.v === undefined;
}

function gridOf(sheet: WorkSheet, date1904: boolean): Grid {
  const grid: Grid = Array.from(rowsOf(sheet), (row = []) => ({
    cells: row.map((cell) => escapeInline(collapseSpaces(shown(cell, date1904)))),
  }));
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = grid[start.r]?.cells[start.c];
    if (!text) continue;
    for (const row of grid.slice(start.r, end.r + 1)) {
      for (let column = start.c; column <= Math.min(end.c, start.c + MAX_MERGED_COLUMNS); column++) {
        row.cells[column] = text;
        if (column > start.c) (row.spanned ??= new Set()).add(column);
      }
    }
  }
  return grid;
}

function shown(cell: CellObject, date1904: boolean): string {
  if (lacksValue(cell)) return '';
  if (cell.t !== 'n' || typeof cell.v !== 'number') return cell.w ?? String(cell.v ?? '');
  // The general format would round a long number or give it an exponent, as a narrow column does.
  if (!cell.z || cell.z === 'General') return String(Number(cell.v.toPrecision(15)));
  if (cell.z === 'm/d/yy h:mm') return SSF.format(`${DEFAULT_DATE} hh:mm`, cell.v, { date1904 });
  return cell.w ?? String(cell.v);
}
