import { groupBy } from '../../text/collections.ts';
import { skipped, type Document, type Reading } from '../document.ts';
import { mergeCaptures } from '../join-captures.ts';
import { parseRecord, type PageRecord } from '../records.ts';
import { canonicalUrl } from '../urls.ts';
import { unusable } from '../usability.ts';

/** What an adapter finds in a log. */
export interface Findings {
  pages: PageRecord[];
  task?: string;
}

/** The records among some values that name a page. */
export function pagesIn(values: unknown[]): PageRecord[] {
  return values.map(parseRecord).filter((record): record is PageRecord => record?.location !== undefined);
}

/** One document for each page, however often the agent came across it. */
export function toReading({ pages, task }: Findings, host: string): Reading {
  const byPage = groupBy(pages, ({ location }) => canonicalUrl(location ?? ''));
  const documents = [...byPage.values()].map((captures) => toDocument(captures, host));
  if (documents.length === 0) {
    const reason = `this ${host} output holds no source text, and an agent's own writing is not evidence`;
    documents.push({ text: '', unread: skipped(reason) });
  }
  return { documents, task: task?.trim() || undefined };
}

function toDocument(records: PageRecord[], host: string): Document {
  const captures = records.map((record) => ({ ...record, text: record.text ?? '' }));
  const title = captures.find((capture) => capture.title?.trim())?.title;
  const usable = captures.filter(({ text, unread }) => !unread && !unusable(text, ''));
  if (usable.length > 0) return { location: usable[0]!.location, title, ...mergeCaptures(usable) };
  const linkOnly = skipped(`link only: the ${host} log holds no text of this page`);
  return captures.find(({ text, unread }) => text || unread) ?? { ...captures[0]!, title, unread: linkOnly };
}

/** Cuts a text before each match, and drops what precedes the first. The pattern is global. */
export function blocksOf(text: string, start: RegExp): { head: RegExpExecArray; body: string }[] {
  const heads = [...text.matchAll(start)];
  return heads.map((head, index) => ({ head, body: text.slice(head.index + head[0].length, heads[index + 1]?.index) }));
}
