import { z } from 'zod';
import { best } from '../text/collections.ts';
import { withLineFeeds } from './decode.ts';
import { failed, type Document } from './document.ts';
import { isUrl } from './urls.ts';

// Field names in lower case and without separators, the likeliest first.
const URL_FIELDS = ['url', 'link', 'href', 'uri', 'sourceurl', 'pageurl', 'source'];
const PATH_FIELDS = ['path', 'filepath', 'filename', 'file', 'location'];
const TITLE_FIELDS = ['title', 'headline', 'pagetitle', 'name'];
const TEXT_FIELDS = ['content', 'rawcontent', 'text', 'markdown', 'pagecontent', 'crawledcontent', 'fulltext', 'body'];
const EXCERPT_FIELDS = ['snippets', 'highlights', 'snippet', 'excerpt', 'abstract'];
const DATE_FIELDS = [
  'date',
  'published',
  'publisheddate',
  'publishedat',
  'publishedtime',
  'publicationdate',
  'updated',
];
const OTHER_FIELDS = ['id', 'author', 'score', 'query', 'language', 'metadata', ''];
const ALL_FIELDS = new Set([URL_FIELDS, TITLE_FIELDS, TEXT_FIELDS, EXCERPT_FIELDS, DATE_FIELDS, OTHER_FIELDS].flat());

export const objectSchema = z.record(z.string(), z.unknown());
const textSchema = z.union([z.string(), z.array(z.string()).transform((excerpts) => excerpts.join('\n\n'))]);

/** A page as a search tool, a scraper or a script describes it. `text` is absent if it has no field for text. */
export type PageRecord = Omit<Document, 'text'> & { text?: string };

export function parseRecord(value: unknown): PageRecord | undefined {
  const object = objectSchema.safeParse(value).data;
  if (!object) return undefined;
  const entries = [...Object.entries(objectSchema.safeParse(object.metadata).data ?? {}), ...Object.entries(object)];
  const fields = new Map(entries.map(([name, field]) => [fieldName(name), field]));
  const strings = (names: string[]): string[] =>
    names.flatMap((name) => textSchema.safeParse(fields.get(name) ?? 0).data ?? []);
  const first = (names: string[]): string | undefined =>
    strings(names)
      .find((text) => text.trim())
      ?.trim();

  // Where there are two texts, the shorter is an excerpt of the longer.
  const text = best(strings([...TEXT_FIELDS, ...EXCERPT_FIELDS]), ({ length }) => length);
  const status = Number(fields.get('statuscode'));
  return {
    location: strings(URL_FIELDS).find(isUrl) ?? first(['url', 'link', ...PATH_FIELDS]),
    title: first(TITLE_FIELDS),
    date: first(DATE_FIELDS),
    text:
      text === undefined
        ? TEXT_FIELDS.some((name) => fields.get(name) === null)
          ? ''
          : undefined
        : withLineFeeds(text),
    unread: status >= 400 && status < 600 ? failed(`an error page: HTTP ${status}`) : undefined,
  };
}

export function isRecordField(name: string): boolean {
  return ALL_FIELDS.has(fieldName(name));
}

/** Whether a table's columns are those of pages, with nothing else that reading it as pages would lose. */
export function isRecordHeader(cells: string[]): boolean {
  const has = (fields: string[]): boolean => cells.some((cell) => fields.includes(fieldName(cell)));
  return has(URL_FIELDS) && has(TEXT_FIELDS) && cells.every(isRecordField);
}

/** One document for each record of a file. `place` is such as "line 3". */
export function recordDocuments(records: { value: unknown; place: string }[], path: string): Document[] {
  return records.map(({ value, place }) => {
    const record = parseRecord(value);
    // A title, unlike a line number, still names the record after others are added above it.
    const location = record?.location ?? (record?.title ? `${path}#${record.title}` : placeIn(path, place));
    if (record?.text !== undefined) return { ...record, location, text: record.text };
    const cause = record ? 'has no "content" or "text" field that holds text' : 'is not an object';
    return { location, title: record?.title, text: '', unread: failed(`${place} ${cause}`) };
  });
}

export function placeIn(path: string, place: string): string {
  return `${path}#${place.replace(' ', '-')}`;
}

function fieldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
