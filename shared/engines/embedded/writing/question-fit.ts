import { containment } from '../../../text/similarity.ts';
import { rankRows } from './constraints.ts';
import { labelsOf, type Entry, type Evidence } from './evidence.ts';
import { findGaps } from './gaps.ts';
import { top } from './ranking.ts';
import { matcher, queryOf, relatedTo } from './relevance.ts';
import { questionTerms, termsOf } from './terms.ts';

/** Below this share of a question's terms, an entry does not answer it. */
const LEAST_FIT = 0.3;
/** If nothing comes this close, what there is only shares a word or two with the question. */
const LEAST_BEST_MATCH = 0.42;
const NEIGHBOUR_SHARE = 0.6;
const RANKED_ROWS = 10;
const LISTED_MATCH = 0.75;
const CLOSEST = 30;
const SOUGHT_NOUN = /^(?:what|which|how many) (\p{L}+)/iu;
const ENUMERATION = /[(（:：]([^()（）:：]*[,、，][^()（）:：]*)[)）]?/;

interface Question {
  text: string;
  /** The one of a list of subjects that it is narrowed to. */
  facet?: string;
}

/** "What limits apply (memory, timeout)?" asks once about memory and once about timeouts. */
export function facetsOf(question: string): Question[] {
  const [whole, list] = ENUMERATION.exec(question) ?? [];
  const facets = list?.split(/[,、，]| and /).filter((facet) => questionTerms(facet).length > 0) ?? [];
  if (facets.length < 3) return [{ text: question }];
  return facets.map((facet) => ({ text: question.replace(whole!, ` ${facet} `), facet }));
}

/** How well each entry answers a question, by index: 0 if it does not, and about 1 if it does in full. */
export function questionFits({ text, facet }: Question, evidence: Evidence, focus: (term: string) => number): number[] {
  const own = questionTerms(facet ?? '');
  const sought = termsOf(SOUGHT_NOUN.exec(text)?.[1] ?? '');
  const stressed = new Set([...own, ...sought]);
  const query = queryOf(questionTerms(text), evidence, (term) => (stressed.has(term) ? 1.5 : focus(term)));
  const asked = new Set(query.keys());
  const matches = evidence.entries.map(matcher(query));
  const ranks = rankRows(text, evidence.tables, (column) => containment(termsOf(column), asked));
  const closest = top(evidence.entries, CLOSEST, ({ index }) => matches[index]!);
  if (ranks.size === 0 && (!closest[0] || matches[closest[0].index]! < LEAST_BEST_MATCH)) return matches.map(() => 0);

  const related = relatedTo(({ index }) => (matches[index]! >= LEAST_FIT ? matches[index]! : 0), query, evidence);
  // A table captioned "Runtimes" lists what "Which runtimes…?" asks for.
  const isListed = ({ candidate }: Entry): boolean =>
    !facet && !!candidate.row && containment(sought, termsOf(candidate.setting?.at(-1) ?? '')) === 1;
  const rowMatch = (row: Entry): number => Math.max(matches[row.index]!, isListed(row) ? LISTED_MATCH : 0);
  const rowFits = fitRows(evidence.tables, asked, rowMatch, ranks);
  const isAbout = ({ candidate: { row }, terms, headingTerms }: Entry): boolean => {
    if (own.length === 0) return [...asked].some((term) => terms.has(term) || headingTerms.has(term));
    if (!row) return own.every((term) => terms.has(term) || headingTerms.has(term));
    return containment(new Set(own), termsOf([row.cells[0], ...row.columns].join(' '))) > 0;
  };
  const fits = matches.map(() => 0);
  for (const group of evidence.bySource) {
    for (const entry of group) {
      const match = matches[entry.index]!;
      const direct = match > 0 && isAbout(entry) ? (rowFits.get(entry) ?? match + 0.2 * related(entry)) : 0;
      const before = group[entry.position - 1];
      const fit = Math.max(
        direct,
        before && carriesOn(entry, before) ? NEIGHBOUR_SHARE * Math.min(1, fits[before.index]!) : 0,
      );
      if (fit >= LEAST_FIT) fits[entry.index] = fit;
    }
  }

  const [coverage] = findGaps(
    [text],
    closest.map(({ candidate }) => [...labelsOf(candidate), candidate.text].join(' ')),
  );
  if (coverage !== 'unanswered' || ranks.size > 0) return fits;
  // The nearest miss may still help a reader, or say why there is no answer. More would pass for an answer.
  return fits.map((fit, index) => (index === closest[0]!.index ? fit : 0));
}

/** What follows an answer, in like words, usually carries it on. */
function carriesOn({ candidate, terms }: Entry, before: Entry): boolean {
  return !candidate.row && before.candidate.heading === candidate.heading && containment(terms, before.terms) >= 0.25;
}

/** A row answers by its rank, or by its key and columns. A question about "Wave 5" wants no other row. */
function fitRows(
  tables: Entry[][],
  asked: Set<string>,
  matchOf: (row: Entry) => number,
  ranks: Map<Entry, number>,
): Map<Entry, number> {
  const fits = new Map<Entry, number>();
  for (const rows of tables) {
    const keys = rows.map(({ candidate }) => termsOf(candidate.row!.cells[0]!));
    const isSingledOut = keys.map((key) => containment(key, asked) === 1 && [...key].some((term) => /\d/.test(term)));
    const singlesOut = isSingledOut.includes(true);
    const frame = new Set([...termsOf(rows[0]!.candidate.row!.columns.join(' ')), ...rows[0]!.headingTerms]);
    rows.forEach((row, index) => {
      const rank = ranks.get(row);
      const named = containment(keys[index]!, asked);
      const fit = matchOf(row) * (named > 0 || containment(asked, frame) > 0 ? 1 + 0.4 * named : 0.6);
      if (rank !== undefined) fits.set(row, rank < RANKED_ROWS ? 1.2 - rank / (4 * RANKED_ROWS) : 0);
      else fits.set(row, singlesOut && !isSingledOut[index] ? 0 : fit);
    });
  }
  return fits;
}
