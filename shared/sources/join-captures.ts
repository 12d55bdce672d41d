import { sourceId } from './make-source.ts';
import type { Source } from './source.ts';

/**
 * Makes one source of all that was captured from one location. The first readable capture gains the paragraphs that
 * only the others have; those stay in the ledger, each under an id of its own.
 */
export function joinCaptures(sources: Source[]): Source[] {
  const groups = new Map<string, number[]>();
  for (const [index, { id }] of sources.entries()) groups.get(id)?.push(index) ?? groups.set(id, [index]);

  const joined = [...sources];
  for (const indexes of groups.values()) {
    if (indexes.length === 1) continue;
    const readable = indexes.filter((index) => sources[index]!.status === 'read');
    const keptIndex = readable[0] ?? indexes[0]!;
    const kept = sources[keptIndex]!;
    if (readable.length > 1) joined[keptIndex] = merge(readable.map((index) => sources[index]!));
    for (const [count, index] of indexes.filter((other) => other !== keptIndex).entries()) {
      const other = { ...sources[index]!, id: sourceId(`${kept.id} ${count}`) };
      const reason = `same address as ${kept.location}; any further text is joined to it`;
      joined[index] = other.status === 'read' ? { ...other, status: 'duplicate', reason, duplicateOf: kept.id } : other;
    }
  }
  return joined;
}

function merge(captures: Source[]): Source {
  const first = captures[0]!;
  const date = captures.find((capture) => capture.date)?.date;
  const text = joinTexts(captures.map((capture) => capture.text));
  return { ...first, ...(date && { date }), text, parts: text.startsWith(first.text) ? first.parts : [] };
}

/** Searching the text so far for each excerpt is quadratic, so it stops at this many characters searched. */
const SEARCH_BUDGET = 50_000_000;

/** The longest text stays whole. Of each other, the paragraphs that say something more are kept, in their order. */
export function joinTexts(texts: string[]): string {
  const longest = texts.reduce((best, text, index) => (text.length > texts[best]!.length ? index : best), 0);
  const whole = squeezed(texts[longest]!);
  const seen = new Set(paragraphsOf(texts[longest]!).map(squeezed));
  let budget = SEARCH_BUDGET;
  const isNew = (paragraph: string): boolean => {
    const key = squeezed(paragraph);
    if (seen.has(key)) return false;
    seen.add(key);
    budget -= whole.length;
    return budget < 0 || !holds(whole, key);
  };
  return texts
    .map((text, index) => {
      if (index === longest) return text;
      const paragraphs = paragraphsOf(text);
      const fresh = paragraphs.map(isNew);
      // A repeated heading stays where it heads something new.
      return paragraphs.filter((line, at) => fresh[at] || (line.startsWith('#') && fresh[at + 1])).join('\n\n');
    })
    .filter(Boolean)
    .join('\n\n');
}

/** As whole words: "costs 5" is not in "costs 50". */
function holds(whole: string, excerpt: string): boolean {
  const at = whole.indexOf(excerpt);
  return at >= 0 && !/\d/.test(whole.charAt(at - 1) + whole.charAt(at + excerpt.length));
}

function paragraphsOf(text: string): string[] {
  return text.split(/\n[ \t]*\n/).filter((paragraph) => paragraph.trim());
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
