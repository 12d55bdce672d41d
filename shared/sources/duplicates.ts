import { sha256 } from '../text/hash.ts';
import type { Source } from './source.ts';

/** Marks every copy of a text but one as a duplicate. Where there is a choice, a `preferred` id is the one kept. */
export function deduplicate(sources: Source[], preferred: Set<string> = new Set()): Source[] {
  const readable = sources.filter(({ status }) => status === 'read');
  const kept = new Map<string, Source>();
  const originals = new Map<Source, Source>();
  for (const source of readable.toSorted((a, b) => Number(preferred.has(b.id)) - Number(preferred.has(a.id)))) {
    const key = sha256(source.text.trim());
    const original = kept.get(key);
    if (original) originals.set(source, original);
    else kept.set(key, source);
  }
  return sources.map((source) => {
    const original = originals.get(source);
    if (!original) return source;
    return { ...source, status: 'duplicate', reason: `same text as ${original.location}`, duplicateOf: original.id };
  });
}
