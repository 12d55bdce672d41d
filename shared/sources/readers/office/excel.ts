import { read as readWorkbook, utils, type CellObject, type WorkBook } from '@e965/xlsx';
import { failed, skipped, UnreadableError, type Document, type Reading, type Unread } from '../../document.ts';
import { heading } from '../../markdown/escape.ts';
import { joinParts } from '../../markdown/parts.ts';
import { oldExcelLooks } from './old-excel-look.ts';
import { ENCRYPTED, isCompoundFile, isZip, openPackage } from './package.ts';
import { showWorkbookAsText } from './sheet-look.ts';
import { DEFAULT_DATE, lacksValue, readSheet, rowsOf } from './sheet.ts';
import { hasFloatingBoxes, hasStruckFont } from './unseen-looks.ts';

const UNNAMED_SHEET = /^(?:sheet|tabelle|feuil|hoja|工作表) ?\d*$/i;

export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  // Many an export that is named .xls is really HTML or a newer workbook, and the parser takes them all.
  const isPackage = !/\.x[lm][sl]$/i.test(path) || isZip(bytes);
  const files = isPackage ? await openPackage(bytes) : undefined;
  if (files && hasStruckFont(files)) {
    throw new UnreadableError('it may have struck text, which cannot be seen in this format: save it as .xlsx');
  }
  const shown = files && showWorkbookAsText(files);
  const workbook = open(shown?.bytes ?? bytes);
  const old = isCompoundFile(bytes) ? oldExcelLooks(bytes) : undefined;
  const date1904 = workbook.Workbook?.WBProps?.date1904 ?? false;
  const unread: Document[] = [];
  const leaveOut = (name: string, why: Unread): number =>
    unread.push({ location: `${path}#${name}`, title: name, text: '', unread: why });
  if (files && hasFloatingBoxes(files)) {
    leaveOut('tick-boxes', failed('tick boxes that float over a sheet are not read: save the sheet as a PDF'));
  }
  const sheets = workbook.SheetNames.flatMap((name, index) => {
    if (workbook.Workbook?.Sheets?.[index]?.Hidden) {
      leaveOut(name, skipped('hidden sheet'));
      return [];
    }
    const { text, hidesCells } = readSheet(
      workbook.Sheets[name] ?? {},
      shown?.sheets.get(name) ?? old?.[index] ?? {},
      date1904,
    );
    if (hidesCells) leaveOut(name, skipped('hidden or filtered rows or columns'));
    const isUnnamed = UNNAMED_SHEET.test(name) && workbook.SheetNames.length === 1;
    return {
      label: /\bsheet/i.test(name) ? name : `sheet ${name}`,
      text: !text || isUnnamed ? text : `${heading(2, name)}\n\n${text}`,
    };
  });
  return { documents: [joinParts(sheets), ...unread, ...uncalculated(workbook, path)] };
}

function open(bytes: Uint8Array): WorkBook {
  try {
    const options = { dense: true, dateNF: DEFAULT_DATE, cellNF: true, cellHTML: false, sheetStubs: true };
    // It tells which rows and columns are hidden only along with the styles.
    return readWorkbook(bytes, { ...options, cellStyles: true });
  } catch (cause) {
    if (!/password|encrypt/i.test(String(cause))) throw cause;
    throw new UnreadableError(ENCRYPTED, { cause });
  }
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
