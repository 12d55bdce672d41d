import type { Source } from './source.ts';

const STATUS_LINE = /^[\W_]{0,8}(?:status\W{1,6})?(?:superseded|archived|obsolete|withdrawn)\b/im;

/** Marks the sources that are no longer current. */
export function markSuperseded(sources: Source[]): Source[] {
  return sources.map((source) =>
    STATUS_LINE.test(source.text.slice(0, 600)) ? { ...source, superseded: true } : source,
  );
}
