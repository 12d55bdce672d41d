import { unique } from '../../text/collections.ts';
import { decodeText } from '../decode.ts';
import { failed, UnreadableError, type Document, type Reading } from '../document.ts';
import { readJsonLog } from '../logs/index.ts';
import { dataToMarkdown } from '../markdown/from-data.ts';
import { tryParseJson } from '../parse-json.ts';
import { isRecordField, objectSchema, parseRecord, placeIn, recordDocuments } from '../records.ts';

const MAX_CELL_CHARACTERS = 500;
const LIST_FIELDS = ['sources', 'documents', 'pages', 'articles', 'items', 'records', 'data'];

interface Entry {
  value: unknown;
  place: string;
}

/** JSON and JSON Lines, whichever the name says, since people save each as the other. */
export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  const text = await decodeText(bytes);
  const whole = tryParseJson(text);
  if (whole === undefined) return readLines(text, path);
  const log = readJsonLog(whole, path);
  if (log) return log;
  const entries = listIn(whole)?.map((value, index) => ({ value, place: `item ${index + 1}` }));
  return readEntries(entries ?? [{ value: whole, place: 'line 1' }], whole, path);
}

/** The list that a file is, or the list of pages that it wraps. */
function listIn(whole: unknown): unknown[] | undefined {
  if (Array.isArray(whole)) return whole;
  const object = objectSchema.parse(whole);
  return isPage(whole)
    ? undefined
    : LIST_FIELDS.map((name) => object[name])
        .filter(Array.isArray)
        .find((list) => list.some(isPage));
}

function readLines(text: string, path: string): Reading {
  const lines = text.split('\n').flatMap((line, index) => {
    // Joining files leaves byte-order marks between them, and cutting up an array leaves commas.
    const json = line.trim().replace(/,$/, '');
    return json ? [{ value: tryParseJson(json), place: `line ${index + 1}`, isIndented: /^\s\s/.test(line) }] : [];
  });
  const good = lines.filter(({ value }) => value !== undefined);
  if (lines.length > 0 && good.every(({ isIndented }) => isIndented) && good.length < lines.length)
    throw syntaxError(text);
  const bad = lines
    .filter(({ value }) => value === undefined)
    .map(({ place }): Document => ({
      location: placeIn(path, place),
      text: '',
      unread: failed(`${place} is not valid JSON`),
    }));
  const reading = readEntries(
    good,
    good.map(({ value }) => value),
    path,
  );
  return { ...reading, documents: [...reading.documents, ...bad] };
}

function syntaxError(text: string): UnreadableError {
  let detail = 'it holds no object or list';
  try {
    JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = text.slice(0, Number(position ?? text.trimEnd().length)).split('\n').length;
    detail = position || String(error).includes('end of JSON') ? `at line ${line}` : String(error).slice(0, 120);
  }
  return new UnreadableError(`not valid JSON: ${detail.replace(/\s+/g, ' ')}`);
}

function readEntries(entries: Entry[], whole: unknown, path: string): Reading {
  const logs = entries.map(({ value }) => readJsonLog(value, path));
  if (!logs.some(Boolean) && !entries.some(({ value }) => isPage(value) || isBareLink(value))) {
    return { documents: [{ text: dataToMarkdown(whole) }] };
  }
  const tasks = unique(logs.flatMap((log) => log?.task ?? []));
  return {
    documents: entries.flatMap((entry, index) => logs[index]?.documents ?? recordDocuments([entry], path)),
    task: tasks.length === 1 ? tasks[0] : undefined,
  };
}

/** A short text among fields of other kinds, such as a review and its rating, is a row of data. */
function isPage(value: unknown): boolean {
  const { text, location } = parseRecord(value) ?? {};
  if (text === undefined) return false;
  return (
    location !== undefined || text.length > MAX_CELL_CHARACTERS || Object.keys(value as object).every(isRecordField)
  );
}

/** As a table, addresses and titles alone would pass for evidence. */
function isBareLink(value: unknown): boolean {
  return (
    parseRecord(value)?.location !== undefined &&
    Object.keys(value as object).length <= 3 &&
    Object.values(value as object).every((field) => typeof field === 'string')
  );
}
