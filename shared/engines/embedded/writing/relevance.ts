import { sum, tally, top } from '../../../text/collections.ts';
import { hasCjk } from '../../../text/words.ts';
import type { Entry, Evidence } from './evidence.ts';

const HEADING_CREDIT = 0.6;
const TITLE_CREDIT = 0.3;
/** A match of this many of a long question's weightiest terms is a full one. Chinese words make more terms. */
const ENOUGH_TERMS = 5;
const ENOUGH_CJK_TERMS = 8;
const SEEDS = 30;
const RELATED_TERMS = 30;
const ENOUGH_RELATED_TERMS = 6;
const LEAST_LIFT = 1.5;

/** Terms with their weights. */
type Query = Map<string, number>;

/** Weighs a question's terms by their rarity. `focus` lowers those that do not tell it from the task's others. */
export function queryOf(terms: string[], evidence: Evidence, focus: (term: string) => number = () => 1): Query {
  const known = (term: string): boolean => evidence.holders(term) > 0;
  const heaviest = terms.filter(known).reduce((most, term) => Math.max(most, evidence.weight(term)), 1);
  // A word that no source uses still counts against a match. A pair of characters may be no word at all.
  const weight = (term: string): number => (known(term) ? evidence.weight(term) : hasCjk(term) ? 0 : heaviest / 2);
  return new Map(terms.map((term) => [term, Math.sqrt(weight(term)) * focus(term)]));
}

/** Scores how much of the query an entry holds, from 0 to 1. What its heading or title holds counts for less. */
export function matcher(query: Query, enough?: number): (entry: Entry) => number {
  const terms = [...query];
  const limit = enough ?? (terms.some(([term]) => hasCjk(term)) ? ENOUGH_CJK_TERMS : ENOUGH_TERMS);
  const full = sum(top([...query.values()], limit + Math.floor(terms.length / 6), (weight) => weight));
  return (entry) => {
    let held = 0;
    for (const [term, weight] of terms) {
      if (entry.terms.has(term)) held += weight;
      else if (entry.headingTerms.has(term)) held += weight * HEADING_CREDIT;
      else if (entry.titleTerms.has(term)) held += weight * TITLE_CREDIT;
    }
    return full === 0 ? 0 : Math.min(1, held / full);
  };
}

/** Scores an entry by the terms that keep company with the best matches, which the question itself need not hold. */
export function relatedTo(
  seedScore: (entry: Entry) => number,
  query: Query,
  evidence: Evidence,
): (entry: Entry) => number {
  const sample = top(evidence.entries, SEEDS, (entry) => (entry.candidate.row ? 0 : seedScore(entry)));
  const company = [...tally(sample.map((seed) => seed.terms))]
    .filter(([term, count]) => count > 1 && !query.has(term) && !/^\d/.test(term))
    .map(([term, count]): [string, number] => {
      const lift = count / sample.length / (evidence.holders(term) / evidence.entries.length);
      return [term, lift < LEAST_LIFT ? 0 : Math.sqrt(count) * Math.log(lift)];
    });
  return matcher(new Map(top(company, RELATED_TERMS, ([, weight]) => weight)), ENOUGH_RELATED_TERMS);
}
