import { groupBy } from '../../text/collections.ts';
import { skipped, type Document, type Reading } from '../document.ts';
import { joinTexts } from '../join-captures.ts';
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
  const documents = [...groupBy(pages, ({ location }) => canonicalUrl(location ?? '')).values()].map(
    (captures): Document => {
      const usable = captures.filter(({ text, title, unread }) => text && !unread && !unusable(text, title ?? ''));
      const page = usable[0] ?? captures.find(({ text, unread }) => text || unread);
      if (!page)
        return { ...captures[0], text: '', unread: skipped(`link only: the ${host} log holds no text of this page`) };
      const text = usable.length > 0 ? joinTexts(usable.map((capture) => capture.text!)) : (page.text ?? '');
      const field = (name: 'title' | 'date'): string | undefined => usable.find((capture) => capture[name])?.[name];
      return { ...page, title: field('title') ?? page.title, date: field('date'), text };
    },
  );
  const reason = `this ${host} output holds no source text, and an agent's own writing is not evidence`;
  return {
    documents: documents.length > 0 ? documents : [{ text: '', unread: skipped(reason) }],
    task: task?.trim() || undefined,
  };
}

/** Cuts a text before each match, and drops what precedes the first. The pattern is global. */
export function blocksOf(text: string, start: RegExp): { head: RegExpExecArray; body: string }[] {
  const heads = [...text.matchAll(start)];
  return heads.map((head, index) => ({ head, body: text.slice(head.index + head[0].length, heads[index + 1]?.index) }));
}
