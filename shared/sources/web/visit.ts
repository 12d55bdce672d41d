import { isDeepStrictEqual } from 'node:util';
import type { Document } from '../document.ts';
import { makeSource } from '../make-source.ts';
import type { Source } from '../source.ts';
import { publicUrl } from '../urls.ts';
import { fromArchive } from './archive.ts';
import type { PageRequest, WebClient } from './client.ts';
import { feedAsDocument, followFeed } from './follow-feed.ts';
import type { PageMemory } from './memory.ts';
import { fetchPage } from './page.ts';
import { asFailure, FetchError, type FetchRecord, type Visit } from './record.ts';
import { onlyFlickers, substanceOf } from './substance.ts';

/** A page is gone when this many runs in a row are told so, or fail in any way over this many days. */
const GONE_AFTER_RUNS = 3;
const GONE_AFTER_DAYS = 7;
const DAY_MS = 86_400_000;

/** Asks for an address, and gives what is to be remembered of it now. No fault of the page or its site is thrown. */
export async function visit(
  client: WebClient,
  order: Visit,
  known: PageMemory | undefined,
  deadline: number,
): Promise<PageMemory> {
  if (known?.retryAt && known.retryAt > Date.now()) return known;
  const asking = { isWatched: order.isWatched, deadline };
  const page = await fetchPage(client, order.url, { ...asking, conditions: known?.conditions }).catch(asFailure);
  const fail = (failure: FetchError): Promise<PageMemory> => afterFailure(client, order, known, failure, asking);
  if (page instanceof FetchError) return fail(page);

  const seen = order.at.slice(0, 10);
  if (page.shortfall) {
    if (!page.document || (known?.sources.length && known.record.copy !== 'abstract')) return fail(page.shortfall);
    const record: FetchRecord = { status: 'blocked', reason: page.shortfall.message, copy: 'abstract', seen };
    return { record, sources: [sourceAt(order.url, page.document)] };
  }

  const finalUrl = page.isMoved ? publicUrl(page.url.href) : undefined;
  const doubt = page.document ? page.doubt : known?.record.doubt;
  const record: FetchRecord = { status: page.isMoved ? 'moved' : 'ok', doubt, finalUrl, seen };
  if (page.entries && order.isWatched) {
    const { isComplete, ...feed } = await followFeed(client, order, page.entries, known, asking);
    // Or the feed's "not modified" would keep a page that failed from being tried again.
    return { ...feed, record, conditions: isComplete ? page.conditions : undefined };
  }
  const document = page.entries ? feedAsDocument(page.entries) : page.document;
  if (!document) {
    if (!known?.conditions) return fail(new FetchError('dead', 'HTTP 304, to a first request'));
    return { sources: known.sources, entries: known.entries, conditions: known.conditions, record };
  }

  const source = sourceAt(order.url, document);
  const latest = { record, sources: [source], conditions: page.conditions };
  const old = known?.sources.find(({ id }) => id === source.id);
  // A sheet that is out of reach today must not bring struck text back.
  if (old && page.lacksSheet && unstruck(old.text) === unstruck(source.text)) return { record, sources: [old] };
  if (!old || !order.isWatched) return latest;
  const [before, now] = [substanceOf(old.text), substanceOf(source.text)];
  if (isDeepStrictEqual(before, now)) return { ...latest, sources: [old] };
  const again = await fetchPage(client, order.url, { ...asking, conditions: page.conditions }).catch(asFailure);
  const second = again instanceof FetchError ? undefined : again.document;
  // The conditions are dropped, in case the two answers came from servers of which one was behind.
  return second && onlyFlickers(before, now, substanceOf(second.text)) ? { record, sources: [old] } : latest;
}

function unstruck(text: string): string {
  return text.replace(/~~|\s/g, '');
}

function sourceAt(url: string, document: Document): Source {
  return makeSource(publicUrl(url), { ...document, location: url });
}

/** An outage is not a removal, so what was read before stays. */
async function afterFailure(
  client: WebClient,
  { url, at, isWatched }: Visit,
  known: PageMemory | undefined,
  { status, message: reason, detail }: FetchError,
  asking: PageRequest,
): Promise<PageMemory> {
  const all = [...(known?.failures ?? []).filter((run) => run.at !== at), { at, isMissing: !!detail.isMissing }];
  const failures = all.filter((_, index) => index === 0 || index >= all.length - GONE_AFTER_RUNS);
  const isLasting =
    failures.slice(-GONE_AFTER_RUNS).every((run) => run.isMissing) ||
    Date.parse(at) - Date.parse(failures[0]!.at) >= GONE_AFTER_DAYS * DAY_MS;
  const gone = (isWatched && (known?.record.gone || (failures.length >= GONE_AFTER_RUNS && isLasting))) || undefined;
  const outcome = { failures, retryAt: detail.retryAt };

  if (known?.sources.length) {
    const { copy = 'earlier', seen, doubt, finalUrl, archived } = known.record;
    return { ...known, ...outcome, record: { status, reason, copy, seen, doubt, finalUrl, archived, gone } };
  }
  const record = { status, reason, gone };
  if (status !== 'dead' || isWatched || !client.settings.archive) return { ...outcome, record, sources: [] };
  const found = await fromArchive(client, url, record, asking);
  return { ...outcome, record: found.record, sources: found.document ? [sourceAt(url, found.document)] : [] };
}
