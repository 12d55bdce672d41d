import { posix } from 'node:path';
import { sha256 } from '../text/hash.ts';
import type { Document, Unread } from './document.ts';
import type { Source } from './source.ts';
import { canonicalUrl, isUrl } from './urls.ts';

export function sourceId(location: string): string {
  return `s${sha256(canonicalUrl(location).normalize()).slice(0, 10)}`;
}

export function makeSource(file: string, document: Document): Source {
  const location = document.location ?? file;
  const unread = document.unread ?? (document.text.trim() ? undefined : { status: 'failed' as const, reason: 'empty' });
  return {
    id: sourceId(location),
    location,
    title: document.title?.replace(/\s+/g, ' ').trim() || (isUrl(location) ? location : posix.parse(location).name),
    file,
    status: unread?.status ?? 'read',
    reason: unread?.reason ?? null,
    text: unread ? '' : document.text,
    parts: unread ? [] : (document.parts ?? []),
  };
}

export function unreadSource(file: string, unread: Unread): Source {
  return makeSource(file, { text: '', title: posix.basename(file), unread });
}
