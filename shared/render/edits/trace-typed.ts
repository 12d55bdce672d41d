import { markersFor, withoutMarkers } from '../../facts/markers.ts';
import type { Report } from '../../facts/report.ts';
import type { Sentence } from '../../facts/section.ts';
import { best, byId, unique } from '../../text/collections.ts';
import { keywordIndex } from '../../text/search.ts';
import { containment } from '../../text/similarity.ts';
import { keywords } from '../../text/words.ts';

const EDIT_OF = 0.4;
const STATES = 0.6;

/**
 * Finds the evidence under what a person typed, so that a change to it can be flagged: the facts of the sentence that
 * it is an edit of, and the closest fact of each source that it cites. Sets each sentence's id, facts and markers.
 */
export function traceTyped(typed: Sentence[], replaced: Sentence[], report: Report, nextId: () => string): void {
  if (typed.length === 0) return;
  const facts = byId(report.facts);
  const index = keywordIndex(report.facts.map((fact) => fact.text));
  const sources = new Map(report.references.map(({ number, source }) => [String(number), source]));
  const wordsOf = (text: string): Set<string> => new Set(keywords(withoutMarkers(text)));
  const originals = replaced.map((sentence) => ({ sentence, words: wordsOf(sentence.text) }));
  const freeIds = new Set(replaced.map(({ id }) => id));

  for (const sentence of typed) {
    const words = wordsOf(sentence.text);
    const overlap = (other: Set<string>): number => Math.max(containment(words, other), containment(other, words));
    const original = best(originals, (old) => overlap(old.words), EDIT_OF)?.sentence;
    const inherited = original?.facts ?? [];
    const isFrom = (id: string, source: string): boolean =>
      facts.get(id)!.mentions.some((mention) => mention.source === source);
    const closest = (accept: (id: string) => boolean): string[] =>
      index
        .search(sentence.text, 1, (position) => accept(report.facts[position]!.id))
        .map((hit) => report.facts[hit.index]!.id);

    const citedSources = Array.from(sentence.typed!.matchAll(/\[(\d{1,6})\]/g)).flatMap(
      ([, number]) => sources.get(number!) ?? [],
    );
    const cited = citedSources
      .filter((source) => !inherited.some((id) => isFrom(id, source)))
      .flatMap((source) => closest((id) => isFrom(id, source)));
    const stated =
      original || cited.length > 0
        ? []
        : closest(() => true).filter((id) => containment(wordsOf(facts.get(id)!.text), words) >= STATES);

    sentence.id = original && freeIds.delete(original.id) ? original.id : nextId();
    sentence.facts = unique([...inherited, ...cited, ...stated]);
    sentence.text += markersFor(sentence.facts);
  }
}
