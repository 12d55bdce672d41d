import { countWords } from '../../text/words.ts';
import { reasonOf, type Document } from '../document.ts';
import { mergeCaptures } from '../join-captures.ts';
import { makeSource, unreadSource } from '../make-source.ts';
import { readSources, unsupported } from '../read-file.ts';
import type { Source } from '../source.ts';
import { arxivPaper, fellToHome, hasMoved, unwrapped } from './addresses.ts';
import { conditionsOf, type PageRequest, type Conditions, type WebClient } from './client.ts';
import { doubtAbout } from './doubt.ts';
import { readFeed, type FeedEntry } from './feed.ts';
import { parsePage, signalsOf, withoutAdverts, type Signals } from './markup.ts';
import { asFile } from './media.ts';
import { asFailure, FetchError } from './record.ts';
import type { Reply } from './request.ts';
import { screen } from './screen.ts';
import { withSiteSheets } from './sheets.ts';
import { withoutPassingRemarks } from './substance.ts';

const ERROR_PATH = /^(?:\/[a-z]{2}|\/errors?)?\/(?:404|(?:page-?)?not-?found)(?:\.\w+)?\/?$/i;
const TITLE_LINE = /^\s*(\p{L}.{0,150}[^\s.。])\n\n/u;
const MAX_REFRESHES = 3;
/** A page that says more than these is no mere signpost, or no mere abstract. */
const MAX_SIGNPOST_WORDS = 60;
const MAX_ABSTRACT_WORDS = 2500;

/** What an address gave. With neither a document nor entries, it has not changed. */
export interface WebPage {
  url: URL;
  isMoved: boolean;
  conditions?: Conditions;
  document?: Document;
  entries?: FeedEntry[];
  /** Why the document is only a paper's abstract. */
  shortfall?: FetchError;
  doubt?: string;
  /** A style sheet could not be had, so struck text may not be marked. */
  lacksSheet?: boolean;
}

interface Opened {
  reply: Reply;
  source?: Source;
  signals?: Signals;
  lacksSheet?: boolean;
  entries?: FeedEntry[];
}

/** Fetches an address and reads it, going on to where it points. A page that cannot be had is a `FetchError`. */
export async function fetchPage(client: WebClient, link: string, asking: PageRequest): Promise<WebPage> {
  const address = unwrapped(link);
  const open = async (to: string, base?: URL): Promise<Opened> => {
    const reply = await client.get(URL.canParse(to, base?.href) ? new URL(to, base) : to, asking);
    // Whatever a page does to a parser, it fails alone.
    return readReply(client, reply, asking).catch((error: unknown) => {
      throw new FetchError('refused', reasonOf(error));
    });
  };
  const words = ({ source }: Opened): number => countWords(source?.text ?? '');

  let opened = await open(address);
  for (let left = MAX_REFRESHES; left > 0 && opened.signals?.refresh && words(opened) < MAX_SIGNPOST_WORDS; left--) {
    opened = await open(opened.signals.refresh, opened.reply.url);
  }
  const [from, landed] = [new URL(address), opened.reply.url];
  if (fellToHome(from, landed)) throw new FetchError('dead', 'it redirects to a home page', { isMissing: true });
  if (ERROR_PATH.test(landed.pathname) && !ERROR_PATH.test(from.pathname)) {
    throw new FetchError('dead', 'it redirects to an error page', { isMissing: true });
  }
  const isMoved = hasMoved(from, landed);

  const paperLink = arxivPaper(landed) ?? opened.signals?.paper;
  if (!paperLink || words(opened) > MAX_ABSTRACT_WORDS) return { ...screened(opened), isMoved };
  const paper = await open(paperLink, landed).then(screened).catch(asFailure);
  if (paper instanceof FetchError) {
    const shortfall = new FetchError('blocked', `only the abstract could be read; the paper gave: ${paper.message}`);
    return { ...screened(opened), isMoved, shortfall, conditions: undefined };
  }
  // The landing page knows the title and the date better than the PDF does.
  const { title, date } = opened.source ?? {};
  return { ...paper, isMoved, document: paper.document && { ...paper.document, title, date } };
}

function screened({ reply, source, signals, entries, lacksSheet }: Opened): Omit<WebPage, 'isMoved'> {
  const failure = source && screen(source, reply.url, signals);
  if (failure) throw failure;
  const document = source && { title: source.title, date: source.date, text: source.text, parts: source.parts };
  const doubt = source && signals && doubtAbout(source, signals);
  return { url: reply.url, conditions: conditionsOf(reply), document, entries, doubt, lacksSheet };
}

async function readReply(client: WebClient, reply: Reply, asking: PageRequest): Promise<Opened> {
  const { isWatched } = asking;
  if (reply.status === 304) return { reply };
  const { name, kind, ...file } = asFile(reply);
  if (kind === 'feed') return { reply, entries: await readFeed(file.bytes, reply.url) };
  const unread = unsupported(name);
  if (unread) return { reply, source: unreadSource(name, unread) };

  const { bytes, lacksSheet } =
    kind === 'html'
      ? await withSiteSheets(client, { ...file, url: reply.url }, asking)
      : { ...file, lacksSheet: false };
  const markup = kind === 'html' ? await parsePage(bytes) : undefined;
  const signals = markup && signalsOf(markup);
  const { sources } = await readSources(name, (markup && isWatched && withoutAdverts(markup)) || bytes);
  // Whatever addresses a page gives itself or its records, it speaks only for the one that it was fetched from.
  const read = sources.filter(({ status }) => status === 'read');
  const source = read.length > 1 ? { ...read[0]!, title: name, ...mergeCaptures(read) } : (read[0] ?? sources[0]!);
  const text = isWatched && source.parts.length === 0 ? withoutPassingRemarks(source.text) : source.text;
  // The end of an address says less of a text than its first line does.
  const isUntitled = /^(?:txt|md)$/.test(kind) && source.title === makeSource(name, { text: '' }).title;
  const title = (isUntitled && TITLE_LINE.exec(text)?.[1]) || source.title;
  return { reply, signals, lacksSheet, source: { ...source, title, text } };
}
